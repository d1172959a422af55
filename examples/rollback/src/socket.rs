//! UDP on one address. GGRS's own socket listens on all of a machine's.

use std::io;
use std::net::{SocketAddr, UdpSocket};

use ggrs::{Message, NonBlockingSocket};

/// Bytes. GGRS keeps its packets far below this.
const LARGEST_PACKET: usize = 4096;

pub struct Socket(UdpSocket);

impl Socket {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = UdpSocket::bind(address)?;
        socket.set_nonblocking(true)?;
        Ok(Self(socket))
    }
}

impl NonBlockingSocket<SocketAddr> for Socket {
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        let packet = bincode::serialize(message).expect("a message is plain data");
        // A packet that cannot be sent is a lost packet: GGRS sends it again, and reports a long silence.
        let _ = self.0.send_to(&packet, address);
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let (mut messages, mut packet) = (Vec::new(), [0; LARGEST_PACKET]);
        while let Ok((length, sender)) = self.0.recv_from(&mut packet) {
            messages.extend(bincode::deserialize(&packet[..length]).map(|message| (sender, message)));
        }
        messages
    }
}

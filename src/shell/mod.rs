//! What every screen runs in: the frame, input, widgets, assets, sound and storage.

pub mod app;
pub mod assets;
pub mod audio;
pub mod input;
pub mod storage;
pub mod ui;

//! Links, Share, and the address that follows the screen.

use std::cell::RefCell;
use std::rc::Rc;

use sandcastle_engine::Vec2;

use super::*;
use crate::platform::{AddressBar, Application, Store};
use crate::routes::ROUTES;
use crate::shell::assets::Assets;
use crate::shell::storage::MemoryStore;

const SITE: &str = "https://example.org/sandcastle/";
const FIXTURE: &str = include_str!("link-v1.txt");

/// An address and its bookmarks.
type Entry = (String, Vec<String>);

/// A browser's tab.
#[derive(Clone, Default)]
struct Tab {
    store: MemoryStore,
    behind: Rc<RefCell<Vec<Entry>>>,
    address: Rc<RefCell<String>>,
    shared: Rc<RefCell<String>>,
}

impl AddressBar for Tab {
    fn site(&self) -> String {
        SITE.to_owned()
    }

    fn show(&self, address: &str, is_new_entry: bool) {
        let left = self.address.replace(address.to_owned());
        if is_new_entry {
            self.behind.borrow_mut().push((left, self.store.bookmarks()));
            self.store.set_bookmarks(&[]);
        }
    }

    fn share(&self, address: &str) {
        self.shared.replace(address.to_owned());
    }
}

impl Tab {
    fn at(address: &str) -> Self {
        Self { address: Rc::new(address.to_owned().into()), ..Self::default() }
    }

    fn address(&self) -> String {
        self.address.borrow().clone()
    }

    fn load(&self) -> App {
        let cx = Context::headless(Assets::builtin()).with_routes(ROUTES).with_store(self.store.clone());
        let mut cx = cx.with_address_bar(self.clone());
        let screen = cx.screen_at(&self.address()).unwrap();
        App::new(cx, screen)
    }

    fn enter(&self, address: &str, app: &mut App) {
        self.show(address, true);
        app.go_to(address);
    }

    fn back(&self, app: &mut App) {
        let (address, bookmarks) = self.behind.borrow_mut().pop().unwrap();
        self.store.set_bookmarks(&bookmarks);
        self.address.replace(address.clone());
        app.go_to(&address);
    }
}

fn yard(name: &str) -> String {
    Link::holding("sandbox", name, b"version = 1\nsize = [640, 360]").to_address().unwrap()
}

fn toasts(app: &App) -> String {
    app.status()["app"]["toasts"].to_string()
}

#[test]
fn the_first_version_opens_however_a_message_wraps_it() {
    let link = FIXTURE.trim();
    let (start, end) = link.split_at(70);
    let fragment = &link[SITE.len()..];
    for address in [FIXTURE, &format!(" <{link}>.\n"), &format!("{start}\r\n {end}"), &format!("?utm=x{fragment}")] {
        let status = App::following(&MemoryStore::default(), &Link::from_address(address).unwrap()).status();
        assert_eq!(status["scene"], "é <b>");
        assert!(Link::is_address(address) && Link::holds_creation(address), "{address}");
    }
}

#[test]
fn every_cut_and_every_changed_character_is_refused() {
    let link = FIXTURE.trim();
    for place in SITE.len() + 1..link.len() {
        let other = if link[place..].starts_with('1') { "2" } else { "1" };
        for broken in [link[..place].to_owned() + other + &link[place + 1..], link[..place.max(SITE.len() + 2)].into()]
        {
            assert!(Link::from_address(&broken).is_err_and(|problem| problem.contains("link")), "{broken}");
        }
    }
}

#[test]
fn an_address_spells_its_link_with_no_mark_that_ends_a_link() {
    let text = "<img src=x> & #1 + 100% é?\n".to_owned();
    for link in [
        Link::default(),
        Link::to_level("siege", 3),
        Link { text: Some(text.clone()), ..Link::to("fall") },
        Link::holding("fall", "a.txt", text.as_bytes()),
        Link::holding("fall", "empty", b""),
    ] {
        let address = link.to_address().unwrap();
        assert_eq!(Link::from_address(&format!("{SITE}{address}")), Ok(link));
        assert!(!address.contains([' ', '<', '"', '\n', 'é']) && !address.ends_with(['.', '-', '_']), "{address}");
    }
    assert_eq!(Link::from_address("?text=HI+YOU#_=_").unwrap().to_address().unwrap(), "?mode=fall&text=HI+YOU");
}

#[test]
fn share_gives_a_link_if_it_can_and_otherwise_the_file() {
    let mut state = 1_u64;
    let noise = std::iter::repeat_with(|| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 56) as u8
    });
    let (small, large) = (b"oo.".to_vec(), noise.take(100_000).collect::<Vec<u8>>());
    let expected = format!("{SITE}{}", Link::holding("fall", "a.txt", &small).to_address().unwrap());
    for (site, bytes, cause) in [("", &small, "Settings"), ("x", &small, "https://"), (SITE, &large, "limit is 128000")]
    {
        let mut app = App::visit(&MemoryStore::default(), "puzzle", None);
        app.cx.settings.site = site.to_owned();
        assert!(app.cx.share("fall", "a.txt", bytes) && app.cx.last_offered == *bytes && toasts(&app).contains(cause));
        app.cx.settings.site = format!(" {SITE}?mode=siege ");
        assert!(app.cx.last_copied.is_empty() && app.cx.share("fall", "a.txt", &small));
        assert_eq!(app.cx.last_copied, expected);
    }
    let tab = Tab::at("?mode=puzzle");
    assert!(tab.load().cx.share("fall", "a.txt", &small));
    assert_eq!(*tab.shared.borrow(), expected);
}

#[test]
fn a_site_that_is_pasted_into_the_settings_is_kept_and_a_page_asks_for_none() {
    let store = MemoryStore::default();
    let mut app = App::visit(&store, "", None);
    app.click_each(&["Settings", "Site"]);
    app.event(Event::Text(SITE.to_owned()));
    app.click("Done");
    assert_eq!(App::visit(&store, "puzzle", None).cx.settings.site, SITE);
    let mut page = Tab::default().load();
    page.click("Settings");
    page.step();
    assert!(page.cx.ui.controls().all(|(_, label)| label != "Site"));
}

#[test]
fn the_address_follows_every_screen_and_back_retraces_them() {
    let tab = Tab::at("?mode=puzzle&tracked=1");
    let mut app = tab.load();
    let level = include_bytes!("../../siege/rules/tests/level-v1.toml");
    let puzzle = include_bytes!("../../sandfall/puzzle/tests/puzzle-v1.toml");
    let mut seen = Vec::new();
    for link in [
        Link::to_level("puzzle", 2),
        Link::holding("puzzle", "mine.toml", puzzle),
        Link::default(),
        Link::to("siege"),
        Link::to_level("siege", 1),
        Link::holding("siege", "mine.toml", level),
        Link::to_level("sandbox", "seesaw"),
        Link::from_address(FIXTURE).unwrap(),
        Link::to("fall"),
        Link { text: Some("HI".to_owned()), ..Link::to("fall") },
        Link::holding("fall", "map.txt", b"oo.\n..."),
    ] {
        seen.push((tab.address(), app.status()["screen"].take()));
        app.cx.follow(&link);
        app.step();
        assert_eq!(Link::from_address(&tab.address()), Ok(link));
        assert_eq!(tab.load().status()["screen"], app.status()["screen"]);
    }
    while let Some(before) = seen.pop() {
        tab.back(&mut app);
        assert_eq!((tab.address(), app.status()["screen"].take()), before);
    }
    assert_eq!((tab.address(), tab.behind.borrow().len()), ("?mode=puzzle".to_owned(), 0));
}

#[test]
fn another_link_opens_its_own_creation_and_back_finds_the_work() {
    let tab = Tab::at(&yard("first.toml"));
    let mut app = tab.load();
    app.click("Paint");
    app.drag(Vec2::new(200.0, 150.0), Vec2::new(300.0, 150.0));
    let work = app.status()["hash"].take();

    tab.enter(&yard("second.toml"), &mut app);
    assert_eq!([&app.status()["scene"], &tab.load().status()["scene"]], ["second"; 2]);
    tab.back(&mut app);
    assert_eq!([&app.status()["hash"], &tab.load().status()["hash"]], [&work; 2]);

    app.event(Event::Text(format!("{SITE}{}\n", yard("pasted.toml"))));
    assert_eq!((app.status()["scene"].take(), tab.address()), ("pasted".into(), yard("pasted.toml")));
    tab.back(&mut app);
    assert_eq!(app.status()["hash"], work);
}

#[test]
fn back_another_address_and_a_pasted_link_ask_before_they_end_a_duel() {
    const DUEL: &str = "?mode=siege&level=duel";
    let ways: [fn(&Tab, &mut App); 3] = [
        |tab, app| tab.back(app),
        |tab, app| tab.enter(&yard("typed.toml"), app),
        |_, app| app.event(Event::Text(FIXTURE.to_owned())),
    ];
    for (leave, screen) in ways.into_iter().zip(["title", "sandbox", "sandbox"]) {
        let tab = Tab::at("");
        let mut app = tab.load();
        tab.enter(DUEL, &mut app);
        app.run(400);
        let [from, to] = serde_json::from_value::<[[f32; 2]; 2]>(app.status()["suggested_drag"].take()).unwrap();
        app.drag(from.into(), to.into());

        for answer in ["Stay", "Leave"] {
            leave(&tab, &mut app);
            let entries = tab.behind.borrow().len();
            app.run(90);
            assert_eq!((app.status()["screen"].take(), tab.behind.borrow().len()), ("siege".into(), entries));
            app.click(answer);
            let now = if answer == "Stay" { "siege" } else { screen };
            assert_eq!((app.status()["screen"].take(), tab.load().status()["screen"].take()), (now.into(), now.into()));
        }
    }
}

#[test]
fn a_pasted_link_opens_from_every_mode_though_the_prompt_takes_text() {
    for address in ["", "?mode=fall", "?mode=puzzle&level=1", "?mode=siege", "?mode=sandbox"] {
        let mut app = Tab::at(address).load();
        app.step();
        app.event(Event::Text(FIXTURE.to_owned()));
        assert_eq!(app.status()["scene"], "é <b>", "{address}");
    }
}

#[test]
fn a_wrong_address_says_so_and_opens_the_title() {
    let cut = &FIXTURE[..90];
    let app = Tab::at(cut).load();
    assert!(app.status()["screen"] == "title" && toasts(&app).contains("cut short"), "{}", app.status());
    let mut app = Tab::at("?mode=puzzle").load();
    let screen = app.status()["screen"].take();
    app.event(Event::Text(cut.to_owned()));
    assert!(app.status()["screen"] == screen && toasts(&app).contains("cut short"), "{}", app.status());
}

#[test]
fn catching_up_with_a_touch_makes_the_game_no_faster() {
    let mut app = Tab::at("?mode=puzzle").load();
    [Event::FingerDown(1, Vec2::ZERO), Event::FingerUp(1)].into_iter().for_each(|event| app.event(event));
    app.catch_up();
    assert!(app.cx.steps() >= 2);
    (0..60).for_each(|_| Application::step(&mut app));
    assert_eq!(app.cx.steps(), 60);
}

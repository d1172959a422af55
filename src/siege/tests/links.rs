use super::*;
use crate::shell::app::Link;

impl Player {
    fn following(link: &Link) -> Self {
        let mut player = Self::at_title();
        player.0.cx.follow(link);
        player.waiting(2)
    }
}

#[test]
fn each_screen_opens_again_from_its_own_link() {
    let siege = |level| Link::to_level("siege", level);
    let upload = Link::holding("siege", "field.toml", FIELD.as_bytes());
    for link in [Link::default(), Link::to("siege"), siege("3"), siege("skirmish"), siege("duel"), upload] {
        let mut cx = Context::headless(Assets::builtin());
        assert_eq!((ROUTES.open)(&link, &mut cx).unwrap().link(), Some(link));
    }
}

#[test]
fn a_shared_level_opens_with_its_words_as_they_were() {
    let title = "<b>&amp; $(rm) #1 %20</b>";
    let mut player = Player::in_level(&FIELD.replace("Field", title), Setup::default());
    player.0.cx.settings.site = "https://example.org/".into();
    player.click("Pause");
    player.click("Share");
    let friend = Player::following(&Link::from_address(&player.0.cx.last_copied).unwrap());
    assert_eq!((friend.get("title"), friend.get("news")), (title.into(), title.into()));
}

#[test]
fn a_vast_title_is_cut_to_a_line_and_a_bad_level_is_explained() {
    let level = FIELD.replace("Field", &"wide\\n".repeat(10_000));
    let news = Player::following(&Link::holding("siege", "a.toml", level.as_bytes())).get("news");
    assert!(news.as_str().is_some_and(|news| news.len() < 60 && !news.contains('\n')), "{news}");
    let player = Player::following(&Link::holding("siege", "a.toml", b"version = 1\nsize = oops"));
    assert!(player.get("screen") == "title" && player.toast().starts_with("a.toml:2"));
}

use std::collections::BTreeMap;
use std::fs;

use proptest::prelude::*;
use serde::{Deserialize, Serialize};

use super::*;
use crate::platform::LocalStore;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Stars(BTreeMap<String, u8>);

impl Stored for Stars {
    const NAME: &str = "stars";
    const VERSION: u32 = 1;
}

fn stars(levels: &[&str]) -> Stars {
    Stars(levels.iter().map(|&level| (level.to_owned(), 3)).collect())
}

#[derive(Serialize, Deserialize)]
struct Note(usize);

impl DraftContent for Note {
    const KIND: &str = "note";
    const VERSION: u32 = 1;

    fn is_precious(&self) -> bool {
        true
    }
}

fn notes(store: &MemoryStore) -> Vec<usize> {
    Storage::new(store.clone()).drafts::<Note>().into_iter().map(|found| found.work.0).collect()
}

#[test]
fn a_damaged_or_newer_file_is_set_aside_and_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let storage = || Storage::new(LocalStore::at(folder.path().into()));
    for (text, aside, fault) in [
        ("{\"vers", "stars.unread.json", "is damaged"),
        (r#"{"version": 2, "data": 0}"#, "stars.unread-2.json", "newer release"),
    ] {
        fs::write(folder.path().join("stars.json"), text).unwrap();
        let mut first_run = storage();
        first_run.store(&stars(&["a"]));
        let message = first_run.take_messages().remove(0);
        assert!(message.contains(fault) && message.contains(aside), "{message}");
        assert_eq!(fs::read_to_string(folder.path().join(aside)).unwrap(), text);
        assert_eq!(storage().load::<Stars>(), stars(&["a"]));
    }
}

#[test]
fn a_damaged_or_newer_draft_is_named_once_and_left_alone() {
    let store = MemoryStore::default();
    store.write("note-draft-1", b"{").unwrap();
    store.write("note-draft-2", br#"{"version": 2, "data": 7}"#).unwrap();
    let mut storage = Storage::new(store.clone());
    storage.keep(&mut Draft::default(), &Note(1));
    assert_eq!([storage.drafts::<Note>().len(), storage.drafts::<Note>().len()], [1, 1]);
    assert_eq!((storage.take_messages().len(), store.names().unwrap().len()), (2, 3));
}

#[test]
fn without_a_place_to_write_things_last_until_the_game_ends() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut storage = Storage::new(LocalStore::at(file.path().join("data")));
    storage.store(&stars(&["a"]));
    storage.store(&stars(&["a", "b"]));
    assert_eq!((storage.load::<Stars>(), storage.take_messages().len()), (stars(&["a", "b"]), 1));
    storage.keep(&mut Draft::default(), &Note(7));
    assert!(storage.drafts::<Note>()[0].work.0 == 7 && storage.has_work_at_risk());
}

#[test]
fn windows_keep_each_others_stars_even_through_a_spell_of_full_storage() {
    let store = MemoryStore::default();
    let [mut first, mut second] = [(); 2].map(|()| Storage::new(store.in_new_tab()));
    first.store(&stars(&["a"]));
    second.store(&stars(&["b"]));
    store.set_full(true);
    first.store(&stars(&["a", "c"]));
    assert!(first.has_work_at_risk());
    store.set_full(false);
    second.store(&stars(&["b", "d"]));
    first.store(&stars(&["a", "c", "e"]));
    assert_eq!(Storage::new(store).load::<Stars>(), stars(&["a", "b", "c", "d", "e"]));
    assert!(!first.has_work_at_risk());
}

#[test]
fn going_on_with_a_draft_makes_no_second_one() {
    let store = MemoryStore::default();
    Storage::new(store.clone()).keep(&mut Draft::default(), &Note(0));
    for visit in 1..4 {
        let mut storage = Storage::new(store.in_new_tab());
        let mut draft = storage.drafts::<Note>().remove(0).draft;
        storage.keep(&mut draft, &Note(visit));
        assert_eq!(notes(&store), [visit]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn whatever_three_tabs_do_each_reloads_to_its_own_work(turns in prop::collection::vec((0..3_usize, 0..6_u8), 1..40)) {
        let store = MemoryStore::default();
        let mut tabs = [(); 3].map(|()| store.in_new_tab()).map(|tab| (Storage::new(tab.clone()), Draft::default(), None, tab));
        for (turn, (tab, action)) in turns.into_iter().enumerate() {
            let (storage, draft, note, _) = &mut tabs[tab];
            match action {
                0 => store.set_full(turn % 2 == 0),
                1 => {
                    storage.discard(draft);
                    *note = None;
                }
                2 if note.is_none() => {
                    if let Some(found) = storage.drafts::<Note>().pop() {
                        (*draft, *note) = (found.draft, Some(found.work.0));
                    }
                }
                _ => storage.keep(draft, &Note(*note.insert(turn))),
            }
        }
        store.set_full(false);
        // One that was refused may now take over another's draft, which that finds out in its next round.
        for _ in 0..2 {
            tabs.iter_mut().for_each(|(storage, draft, ..)| storage.renew(draft));
        }
        for (storage, _, note, tab) in &tabs {
            prop_assert!(!storage.has_work_at_risk());
            prop_assert!(note.is_none_or(|note| notes(tab)[0] == note));
        }
    }
}

use std::cell::RefCell;
use std::fs::{self, File};
use std::path::Path;
use std::sync::atomic::Ordering;
use std::time::{Duration, SystemTime};

use super::cache::MOST_BYTES;
use super::*;
use crate::content::testing::{fixture, from_toml, patched_fixture};

const GAMES: u64 = 40;

fn training(cache: Option<&Path>) -> Training {
    Training { seed: 1, games: GAMES, cache: cache.map(Path::to_owned) }
}

fn adapted(training: &Training, [base, catalog]: [&Arc<Catalog>; 2], threads: usize) -> Result<Vec<Arc<Model>>, Halt> {
    Trainer { training, threads, stop: &AtomicBool::new(false), tell: &|_| () }.adapt(base, catalog, 2)
}

fn trained(training: &Training, catalog: &Arc<Catalog>) -> Vec<Arc<Model>> {
    adapted(training, [catalog; 2], 1).unwrap()
}

/// A trainer that is told to stop from the start only succeeds if it has no game to play.
fn cached(training: &Training, catalog: &Arc<Catalog>) -> Option<Vec<Arc<Model>>> {
    Trainer { training, threads: 1, stop: &AtomicBool::new(true), tell: &|_| () }.train(catalog, 2).ok()
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

fn set_age(file: &Path, days: u64) {
    let time = SystemTime::now() - Duration::from_secs(days * 86_400);
    File::options().write(true).open(file).unwrap().set_modified(time).unwrap();
}

#[test]
fn models_follow_from_the_seed_and_not_from_the_threads() {
    for catalog in ["ref-clash", "ref-field", "ref-siege"].map(fixture) {
        let training = Training { games: 300, ..training(None) };
        let models = trained(&training, &catalog);
        assert!(models[0] != models[1]);
        assert!(adapted(&training, [&catalog; 2], 7).unwrap() == models);
        assert!(trained(&Training { seed: 2, ..training }, &catalog)[0] != models[0]);
    }
}

#[test]
fn whatever_the_cache_holds_gives_the_same_models() {
    let (folder, base) = (tempfile::tempdir().unwrap(), fixture("ref-field"));
    let (kept, changed) = (training(Some(folder.path())), patched_fixture("ref-field", "card.bog-troll.attack = 70"));
    Trainer { training: &kept, threads: 1, stop: &AtomicBool::new(false), tell: &|_| () }.train(&base, 1).unwrap();
    // First with one model of two in the cache, then with their first stages, then with those of another set.
    for sets in [[&base, &base], [&base, &changed], [&changed, &changed]] {
        assert!(adapted(&kept, sets, 2).unwrap() == adapted(&training(None), sets, 2).unwrap());
    }
}

#[test]
fn only_what_affects_play_is_trained_again() {
    let folder = tempfile::tempdir().unwrap();
    let (kept, catalog) = (training(Some(folder.path())), fixture("ref-field"));
    let models = trained(&kept, &catalog);
    for (patch, is_cached) in [
        ("", true),
        ("card.gust = { price = 9, description = 'New.' }", true),
        ("economy.pack_price = 7", true),
        ("effect.poison.description = 'New.'", true),
        ("effect.poison.amount = 7", false),
        ("card.lightning.amount = 21", false),
        ("rules.max_rounds = 50", false),
    ] {
        let found = cached(&kept, &patched_fixture("ref-field", patch));
        assert_eq!(found.map(|found| found == models), is_cached.then_some(true), "{patch}");
    }
    assert!(cached(&Training { seed: 2, ..kept.clone() }, &catalog).is_none());
    assert!(cached(&Training { games: GAMES + 1, ..kept }, &catalog).is_none());
}

#[test]
fn a_damaged_or_foreign_file_is_trained_again_and_replaced() {
    let (folder, catalog) = (tempfile::tempdir().unwrap(), fixture("ref-field"));
    let kept = training(Some(folder.path()));
    let (models, files) = (trained(&kept, &catalog), files(folder.path()));
    let read = || files.iter().map(|file| fs::read(file).unwrap()).collect::<Vec<_>>();
    let good = read();
    let damages: [&dyn Fn(usize) -> Vec<u8>; 4] = [
        &|_| Vec::new(),
        &|at| good[at][..good[at].len() / 2].to_vec(),
        &|at| good[at].iter().enumerate().map(|(place, byte)| byte ^ u8::from(place == 1_000)).collect(),
        // Whole, but summed for something else, as another build's file is.
        &|at| good[(at + 1) % good.len()].clone(),
    ];
    for damage in damages {
        files.iter().enumerate().for_each(|(at, file)| fs::write(file, damage(at)).unwrap());
        assert!(cached(&kept, &catalog).is_none());
        assert!(trained(&kept, &catalog) == models && read() == good);
    }
}

#[test]
fn the_models_used_longest_ago_go_when_the_cache_is_full() {
    let (folder, catalog) = (tempfile::tempdir().unwrap(), fixture("ref-field"));
    let kept = training(Some(folder.path()));
    trained(&kept, &catalog);
    files(folder.path()).iter().for_each(|file| set_age(file, 9));
    let planted = [("notes.txt", 4), ("older.duelsmith-model", 3), ("newer.duelsmith-model", 2)].map(|(name, days)| {
        let file = folder.path().join(name);
        File::create(&file).unwrap().set_len(MOST_BYTES / 2).unwrap();
        set_age(&file, days);
        file
    });
    assert!(cached(&kept, &catalog).is_some());

    trained(&Training { seed: 2, ..kept.clone() }, &catalog);
    assert_eq!(planted.map(|file| file.exists()), [true, false, true]);
    assert!(cached(&kept, &catalog).is_some());
}

#[test]
fn a_training_that_is_stopped_keeps_nothing() {
    let (folder, stop, told) = (tempfile::tempdir().unwrap(), AtomicBool::new(false), RefCell::new(Vec::new()));
    let training = Training { games: 1_000_000_000, ..training(Some(folder.path())) };
    let tell = |news| {
        let News::Progress(share) = news else { panic!("nothing was to be kept") };
        told.borrow_mut().push(share);
        stop.store(share > 0.0, Ordering::SeqCst);
    };
    let halt = Trainer { training: &training, threads: 2, stop: &stop, tell: &tell }.train(&fixture("ref-field"), 2);
    assert!(matches!(halt, Err(Halt::Stopped)) && files(folder.path()).is_empty());
    assert!(told.borrow().is_sorted());
}

#[test]
fn a_fault_is_the_same_on_any_threads_and_keeps_not_even_the_first_stage() {
    let folder = tempfile::tempdir().unwrap();
    let faulty = patched_fixture("ref-clash", "card.lucky-dice.code = 'if battle.roll(300) == 1 { throw 7; }'");
    let training = Training { games: 200, ..training(Some(folder.path())) };
    let [one, many] = [1, 7].map(|threads| match adapted(&training, [&fixture("ref-clash"), &faulty], threads) {
        Err(Halt::Fault(fault, catalog, decks)) if Arc::ptr_eq(&catalog, &faulty) => (fault.to_string(), decks.0),
        other => panic!("{:?}", other.err()),
    });
    assert_eq!(one, many);
    assert!(files(folder.path()).is_empty());
}

#[test]
fn odd_sets_give_finite_weights() {
    for (mode, one_card, body) in [
        ("clash", "deck = 1, hand = 1", ""),
        ("field", "monsters = 1, magic = 0", "hp = N,"),
        ("siege", "deck = 1, hand = 1, draws = 0, mana_growth = 0", "hp = N, cost = 0,"),
    ] {
        for (rules, numbers) in [
            (one_card, &[10][..]),
            ("max_rounds = 50", &[10]),
            ("max_rounds = 10000", &[0; 8]),
            ("max_rounds = 50", &[1, 1, 1, 1, 1, 1_000_000, 1_000_000, 1_000_000]),
            ("max_rounds = 50", &[1_000_000, 1_000_000, 1_000_000, 1_000_000, 999_999, 1]),
        ] {
            let card = |(at, attack): (usize, &i32)| {
                let body = body.replace('N', &attack.max(&1).to_string());
                format!("card.c{at} = {{ kind = 'monster', element = 'plain', {body} attack = {attack} }}\n")
            };
            let cards: String = numbers.iter().enumerate().map(card).collect();
            let set = format!("set.mode = '{mode}'\nrules = {{ {rules} }}\nelement.plain = {{}}\n{cards}");
            for model in trained(&Training { games: 200, ..training(None) }, &from_toml(&set)) {
                let bytes = model.to_bytes();
                assert!(bytes.as_chunks().0.iter().all(|word| f32::from_le_bytes(*word).is_finite()), "{set}");
            }
        }
    }
}

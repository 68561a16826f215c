//! One guard's tree on many characters, written three ways that must count the same.

mod bonsai;
mod handwritten;
mod wits;

use anyhow::{Result, ensure};
use wits_core::Rng;

use crate::heap;
use crate::report::Report;
use crate::timing::{best_of, timed};

const STEPS: u32 = 600;
const STUN_STEPS: u32 = 30;
const WINDUP_STEPS: u32 = 24;
const COOLDOWN_STEPS: u32 = 60;
const WALK_STEPS: u32 = 45;
const PAUSE_STEPS: u32 = 30;
const LEGS: u32 = 4;

const STUNNED: usize = 0;
const IN_RANGE: usize = 1;
const ALERT: usize = 2;

/// What the game keeps for each character. Times are in ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Counters {
    staggers: u32,
    strikes: u32,
    chased: u32,
    walked: u32,
}

/// One step at 60 Hz.
const TICKS: u32 = 12_000;

trait Rival {
    type Character;
    fn spawn(&self) -> Self::Character;
    fn fact(&self, character: &Self::Character, fact: usize) -> bool;
    fn set_fact(&self, character: &mut Self::Character, fact: usize, value: bool);
    fn step(&self, character: &mut Self::Character, counters: &mut Counters, step: u32);
}

struct Workload {
    characters: usize,
    /// For each step, the characters and facts picked before it.
    picks: Vec<Vec<(usize, usize)>>,
}

impl Workload {
    fn new(characters: usize) -> Self {
        let mut rng = Rng::new(1);
        let mut picks =
            |_| (0..characters / 100).map(|_| (rng.below(characters), rng.below(3))).collect();
        Self { characters, picks: (0..STEPS).map(&mut picks).collect() }
    }

    fn spawn<R: Rival>(&self, rival: &R) -> Vec<R::Character> {
        (0..self.characters).map(|_| rival.spawn()).collect()
    }

    #[inline(never)]
    fn play<R: Rival>(
        &self,
        rival: &R,
        cast: &mut [R::Character],
        counters: &mut [Counters],
        from: u32,
    ) {
        for (picks, step) in self.picks.iter().zip(from..) {
            for &(character, fact) in picks {
                let character = &mut cast[character];
                let fact = if rival.fact(character, STUNNED) { STUNNED } else { fact };
                rival.set_fact(character, fact, !rival.fact(character, fact));
            }
            for (character, counters) in cast.iter_mut().zip(&mut *counters) {
                rival.step(character, counters, step);
            }
        }
    }

    /// The counters at the end, and the seconds that the steps took.
    fn pass(&self, rival: &impl Rival) -> (Vec<Counters>, f64) {
        let (mut cast, mut counters) =
            (self.spawn(rival), vec![Counters::default(); self.characters]);
        let ((), seconds) = timed(|| self.play(rival, &mut cast, &mut counters, 0));
        (counters, seconds)
    }

    /// Bytes a character after a whole pass, and allocations a step in a second one.
    fn footprint(&self, rival: &impl Rival) -> (f64, f64) {
        let mut counters = vec![Counters::default(); self.characters];
        let (mut cast, held) = heap::measure(|| {
            let mut cast = self.spawn(rival);
            self.play(rival, &mut cast, &mut counters, 0);
            cast
        });
        let ((), warm) = heap::measure(|| self.play(rival, &mut cast, &mut counters, STEPS));
        (held.bytes as f64 / self.characters as f64, warm.allocations as f64 / f64::from(STEPS))
    }

    /// Nanoseconds a character and step for Wits, the `match`, and the faster form of bonsai.
    fn race(&self, ours: &wits::Wits, passes: usize) -> Result<[f64; 3]> {
        let (expected, _) = self.pass(&handwritten::Match);
        let total = |count: fn(&Counters) -> u32| {
            expected.iter().map(|it| u64::from(count(it))).sum::<u64>()
        };
        let totals = [
            total(|it| it.staggers),
            total(|it| it.strikes),
            total(|it| it.chased),
            total(|it| it.walked),
        ];
        ensure!(!totals.contains(&0), "a branch of the tree never ran: {totals:?}");

        let wrong = std::cell::Cell::new(None);
        let checked = |name: &'static str, (counters, seconds): (Vec<Counters>, f64)| {
            wrong.set(wrong.get().or((counters != expected).then_some(name)));
            seconds
        };
        // The two quick ones are short enough to be upset by a moment's drift, so they go more often.
        let quick = |pass: &dyn Fn() -> f64| best_of(5, [&mut || pass()])[0];
        let [wits, by_hand, in_while, in_race] = best_of(
            passes,
            [
                &mut || quick(&|| checked("Wits", self.pass(ours))),
                &mut || quick(&|| checked("the match", self.pass(&handwritten::Match))),
                &mut || checked("bonsai-bt with While", self.pass(&bonsai::Bonsai::with_while())),
                &mut || checked("bonsai-bt with Race", self.pass(&bonsai::Bonsai::with_race())),
            ],
        );
        ensure!(
            wrong.get().is_none(),
            "{} ends with other counters",
            wrong.get().unwrap_or_default()
        );
        let calls = self.characters as f64 * f64::from(STEPS);
        Ok([wits, by_hand, wits_core::math::min(in_while, in_race)]
            .map(|seconds| seconds * 1e9 / calls))
    }
}

pub fn run() -> Result<Report> {
    let (ours, large, small) = (wits::Wits::new()?, Workload::new(10_000), Workload::new(1_000));
    let [wits, by_hand, bonsai] = large.race(&ours, 3)?;
    let [wits_small, by_hand_small, bonsai_small] = small.race(&ours, 5)?;
    let footprints = [
        large.footprint(&ours),
        small.footprint(&handwritten::Match),
        small.footprint(&bonsai::Bonsai::with_while()),
    ];
    let times = [
        ("Wits", wits, wits_small),
        ("match", by_hand, by_hand_small),
        ("bonsai-bt", bonsai, bonsai_small),
    ];
    let rows = times.into_iter().zip(footprints).map(|((name, large, small), (bytes, _))| {
        Report::default()
            .with("rival", name)
            .with("ns", large)
            .with("ns_small", small)
            .with("bytes", bytes)
    });
    Ok(Report::default()
        .with_rows("rivals", rows.collect())
        .with("x_bonsai", bonsai / wits)
        .with("x_bonsai_small", bonsai_small / wits_small)
        .with("over_handwritten", wits / by_hand)
        .with("bytes_per_npc", footprints[0].0)
        .with("allocations_per_step", footprints[0].1))
}

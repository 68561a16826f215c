//! Made-up runs, for the tests here and in the browser.

use wits_core::{CharacterId, Rng, Ticks, math};
use wits_nav::Grid;

use super::{Character, Event, Picture, Recorder, Sight, someone};

pub const HOSTILE: &str = "</script><img src=x onerror=alert(1)>&amp; \"é\" @RECORDING@";

const STEP: Ticks = Ticks(Ticks::SECOND.0 / 60);
const SIGHT: Option<Sight> = Some(Sight { range: 8.0, cone: 1.7 });

/// Square rooms with a door in each wall.
fn rooms(origin: [f32; 3], columns: usize, rows: usize) -> Picture {
    let grid = Grid::from_fn(columns * 16 + 1, rows * 16 + 1, |column, row| {
        let (x, z) = (column % 16, row % 16);
        let inside = column > 0 && row > 0 && column < columns * 16 && row < rows * 16;
        inside && ((x != 0 && z != 0) || (7..10).contains(&x) || (7..10).contains(&z))
    });
    Picture::grid(&grid.unwrap().placed(origin, 1.0).unwrap())
}

/// Ten seconds. A guard walks east from (4, 8.5) at 2 m/s, chases from 4 s, winds up from 6 s and
/// strikes between two frames at 6.42 s. Someone with hostile names exists from 2 s to 8 s.
/// Places are measured from the level's corner, which is at (-100, 50).
pub fn script() -> Recorder {
    let at = |x: f32, z: f32| [x - 100.0, 0.0, z + 50.0];
    let mut recorder = Recorder::new(rooms(at(0.0, 0.0), 2, 1));
    let [guard, stranger] = [0, 1].map(|index| CharacterId::new(index, 0));
    for step in 0..=600 {
        let now = STEP * step;
        let event = match step {
            0 | 386 => Some(Event::Entered { character: guard, state: "Think" }),
            120 => Some(Event::Entered { character: stranger, state: HOSTILE }),
            180 => Some(Event::Input { character: Some(stranger), text: HOSTILE }),
            300 => Some(Event::Stopped { character: stranger, reason: HOSTILE }),
            385 => Some(Event::Entered { character: guard, state: "Strike" }),
            _ => None,
        };
        if let Some(event) = event {
            recorder.event(now, event);
        }
        let activity = match step {
            240..360 => "chase",
            360..385 => "windup",
            _ => "patrol",
        };
        let walker = Character {
            position: at(4.0 + 2.0 * now.secs_f32(), 8.5),
            heading: math::heading(1.0, 0.0),
            activity: Some(activity),
            route: &[at(24.0, 8.5), at(28.0, 3.0)],
            sight: SIGHT,
            ..someone(0)
        };
        let visitor = (120..=480).contains(&step).then_some(Character {
            group: HOSTILE,
            position: at(20.0, 12.0),
            state: HOSTILE,
            activity: Some(HOSTILE),
            ..someone(1)
        });
        if recorder.is_due(now) {
            recorder.frame(now, [walker].into_iter().chain(visitor));
        }
    }
    recorder
}

/// Characters who each walk random routes inside a room, and never rest.
pub fn crowd(count: u32, seconds: u64) -> Recorder {
    struct Walker {
        character: Character<'static>,
        route: Vec<[f32; 3]>,
    }
    let (mut recorder, mut rng) = (Recorder::new(rooms([0.0; 3], 16, 12)), Rng::new(1));
    let somewhere = |rng: &mut Rng, index: u32| {
        let [x, z] = [index % 16, index / 16 % 12].map(|room| room as f32 * 16.0);
        [x + rng.between(1.5, 15.5), 0.0, z + rng.between(1.5, 15.5)]
    };
    let walker = |index| {
        let (group, sight) = if index % 5 == 0 { ("intruders", None) } else { ("guards", SIGHT) };
        let position = somewhere(&mut rng, index);
        Walker { character: Character { group, sight, position, ..someone(index) }, route: vec![] }
    };
    let mut walkers: Vec<_> = (0..count).map(walker).collect();
    for now in (0..=seconds * 60).map(|step| STEP * step) {
        for Walker { character, route } in &mut walkers {
            if route.is_empty() {
                route.extend((0..3).map(|_| somewhere(&mut rng, character.id.index())));
                character.activity = Some(["patrol", "patrol", "chase", "stunned"][rng.below(4)]);
                for state in ["Strike", "Think"].into_iter().skip(usize::from(now == Ticks::ZERO)) {
                    recorder.event(now, Event::Entered { character: character.id, state });
                }
            }
            let [dx, dz] = [0, 2].map(|axis| route[0][axis] - character.position[axis]);
            character.heading = math::heading(dx, dz);
            let ([x, z], stride) = (math::direction(character.heading), 2.5 * STEP.secs_f32());
            character.position[0] += x * stride;
            character.position[2] += z * stride;
            if dx * dx + dz * dz < stride * stride {
                route.remove(0);
            }
        }
        if recorder.is_due(now) {
            let all = walkers.iter().map(|one| Character { route: &one.route, ..one.character });
            recorder.frame(now, all);
        }
    }
    recorder
}

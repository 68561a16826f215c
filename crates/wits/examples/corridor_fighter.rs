//! A fighter in a corridor heals, attacks, turns at walls and walks on. A turn is a step of zero.
#![allow(clippy::print_stdout)]

use wits::prelude::*;

/// `#` is a wall, and a digit is an enemy's health.
struct Fighter {
    corridor: Vec<u8>,
    at: usize,
    facing: isize,
    health: i32,
    heals: u32,
}

impl Fighter {
    fn ahead(&self) -> usize {
        self.at.wrapping_add_signed(self.facing)
    }

    fn attack(&mut self) {
        let enemy = self.ahead();
        self.corridor[enemy] =
            if self.corridor[enemy] == b'1' { b'.' } else { self.corridor[enemy] - 1 };
        self.health -= 30;
    }

    fn heal(&mut self) {
        (self.health, self.heals) = (100, self.heals + 1);
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let faces = |what: fn(&u8) -> bool| when(move |me: &Fighter| what(&me.corridor[me.ahead()]));
    let turn = selector([
        sequence([when(|me: &Fighter| me.health <= 25), act(Fighter::heal)]),
        sequence([faces(u8::is_ascii_digit), act(Fighter::attack)]),
        sequence([faces(|&cell| cell == b'#'), act(|me: &mut Fighter| me.facing = -me.facing)]),
        act(|me: &mut Fighter| me.at = me.ahead()),
    ]);
    let mut mind = Brain::builder().root(turn).restarting().build()?.spawn(1);

    let mut fighter =
        Fighter { corridor: b"#2...3.#".into(), at: 3, facing: 1, health: 100, heals: 0 };
    for _ in 0..20 {
        mind.step(Ticks::ZERO, &mut fighter, &())?;
        let mut picture = fighter.corridor.clone();
        picture[fighter.at] = if fighter.facing > 0 { b'>' } else { b'<' };
        println!("{}  health {}", String::from_utf8(picture)?, fighter.health);
    }
    assert_eq!((&fighter.corridor[..], fighter.heals), (&b"#......#"[..], 1));
    Ok(())
}

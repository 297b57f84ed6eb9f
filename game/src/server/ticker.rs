//! What happens without being asked: the clock runs, and bots take their turns.

use std::time::{Duration, Instant};

use super::room::Server;
use crate::engine::{Action, Random};

const TICK: Duration = Duration::from_millis(40);

/// `expert`'s budget takes well under this, except on a slow or busy computer.
const MOST_THINKING: Duration = Duration::from_millis(1900);

pub fn run(server: &Server) -> ! {
    loop {
        let before = Instant::now();
        std::thread::sleep(TICK);
        // A long gap is a computer that slept, which is no player's thinking.
        run_the_clock(server, before.elapsed().min(Duration::from_secs(1)));
        let_a_bot_move(server);
    }
}

fn run_the_clock(server: &Server, elapsed: Duration) {
    let mut room = server.room();
    let Some(table) = room.table.as_mut().filter(|table| table.is_clock_running()) else { return };
    let second = table.time_left.as_secs();
    table.time_left = table.time_left.saturating_sub(elapsed);
    if table.time_left.is_zero() {
        table.timeouts.push(table.game.history().len());
        table.act(&server.lexicon, &Action::Pass).expect("a pass is always allowed");
        table.is_attended = false;
    } else if table.time_left.as_secs() == second {
        return;
    }
    room.save();
}

/// The thinking is done with the lock let go, so the page is answered meanwhile.
fn let_a_bot_move(server: &Server) {
    let room = server.room();
    let Some(table) = room.table.as_ref().filter(|table| table.may_a_bot_move()) else {
        return;
    };
    let (Some(level), Some(seat)) = (table.bot_on_turn(), table.game.on_turn()) else { return };
    let (token, view, layout) =
        (table.turn_token(), table.game.view(seat), table.game.layout().clone());
    let mut bot = table.setup.bot(&server.lexicon, &layout);
    let mut random = Random::stream(table.seed, table.game.history().len() as u64);
    drop(room);

    let started = Instant::now();
    let is_out_of_time = || started.elapsed() > MOST_THINKING;
    bot.is_out_of_time = &is_out_of_time;
    let action = bot.choose(level, &view, &mut random);

    let mut room = server.room();
    if let Some(table) =
        room.table.as_mut().filter(|table| table.turn_token() == token && !table.are_bots_held)
    {
        table.act(&server.lexicon, &action).expect("a bot makes only legal plays");
        room.save();
    }
}

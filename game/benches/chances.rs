//! Are positions that are rated 70% won 70% of the time? `strong` plays itself, from seeds that no curve was fitted to.

use scrabble_game::engine::{Game, Layout, Random, View};
use scrabble_game::players::leaves::Leaves;
use scrabble_game::players::{Bot, Inference, Level, Simulation, chance};
use scrabble_game::{files, parallel};

const GAMES: u64 = 20_000;
/// One turn of each game is simulated, which keeps the results independent.
const TRIALS: u64 = 40;

/// For each tenth of the scale: positions, their chances added up, and their wins.
type Table = [[f64; 3]; 11];

fn main() -> anyhow::Result<()> {
    let (lexicon, layout) = (files::lexicon(None)?, Layout::standard());
    let start = || (Bot::new(&lexicon, &layout, Leaves::trained()), [Table::default(); 2]);
    let parts = parallel::fold(GAMES, parallel::cores(), start, |(bot, tables), number| {
        let mut random = Random::stream(78, number);
        let mut game = Game::new(layout.clone(), 2, random.bits()).expect("two players");
        let mut views: Vec<(usize, View)> = Vec::new();
        while let Some(seat) = game.on_turn() {
            let view = game.view(seat);
            game.act(&lexicon, &bot.choose(Level::Strong, &view, &mut random))
                .expect("a legal play");
            views.push((seat, view));
        }
        let (seat, view) = &views[random.below(views.len())];
        let won = chance::decided(game.scores()[*seat] - game.scores()[1 - seat]);
        let best = bot.candidates(view, 1);
        let mut simulation = Simulation::new(bot, view, &best, Inference::default(), number);
        for (table, trials) in tables.iter_mut().zip([0, TRIALS]) {
            simulation.run(bot, trials);
            let chance = simulation.tallies[0].prospect.chance;
            let [count, rated, wins] = &mut table[(10.0 * chance).round() as usize];
            (*count, *rated, *wins) = (*count + 1.0, *rated + chance, *wins + won);
        }
    });
    for (index, title) in ["As the plot first shows them", "Simulated"].into_iter().enumerate() {
        println!("{title}:\n  Positions   Rated     Won   95% interval");
        for tenth in 0..=10 {
            let [count, rated, wins] = [0, 1, 2].map(|column| {
                parts.iter().map(|(_, tables)| tables[index][tenth][column]).sum::<f64>()
            });
            let (rated, won) = (100.0 * rated / count, 100.0 * wins / count);
            println!(
                "  {count:9}  {rated:5.1}%  {won:5.1}%   ± {:.1}",
                1.96 * (won * (100.0 - won) / count).sqrt()
            );
        }
    }
    Ok(())
}

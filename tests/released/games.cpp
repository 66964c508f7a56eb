// Uses the released headers of the four games. It runs among the samples.
#include "expect.hpp"

#include <agon/env.hpp>
#include <agon/game.hpp>
#include <agon/games/blackjack/env.hpp>
#include <agon/games/blackjack/exact.hpp>
#include <agon/games/blackjack/hand.hpp>
#include <agon/games/blackjack/policy.hpp>
#include <agon/games/blackjack/rules.hpp>
#include <agon/games/elimination/board.hpp>
#include <agon/games/elimination/engine.hpp>
#include <agon/games/elimination/env.hpp>
#include <agon/games/elimination/kernel/targets.hpp>
#include <agon/games/elimination/rules.hpp>
#include <agon/games/elimination/sheets.hpp>
#include <agon/games/elimination/shortlist.hpp>
#include <agon/games/floodit/areas.hpp>
#include <agon/games/floodit/board.hpp>
#include <agon/games/floodit/boards_file.hpp>
#include <agon/games/floodit/bounds.hpp>
#include <agon/games/floodit/env.hpp>
#include <agon/games/floodit/rules.hpp>
#include <agon/games/floodit/solver.hpp>
#include <agon/games/tetris/board.hpp>
#include <agon/games/tetris/env.hpp>
#include <agon/games/tetris/features.hpp>
#include <agon/games/tetris/network.hpp>
#include <agon/games/tetris/placements.hpp>
#include <agon/games/tetris/planner.hpp>
#include <agon/games/tetris/record.hpp>
#include <agon/games/tetris/rules.hpp>
#include <agon/games/tetris/stacking.hpp>
#include <agon/games/tetris/steps.hpp>
#include <agon/games/tetris/weights.hpp>
#include <agon/protocol/text.hpp>

#include <nlohmann/json.hpp>

#include <fstream>

using namespace agon;
using namespace released;

namespace {

/// Plays a game to its end through Env and the game's Codec, and gives seat 0's score.
template <Game G>
int play_through(const Assignments& given) {
  using Codec = G::Codec;
  const GameInfo info = Codec::info();
  Env<G> env(Codec::read_options(resolve(info.options, given, "option")), 1);
  env.reset(2);
  Rng rng(3);
  int rewards = 0;
  while (!env.done()) {
    Json seen;
    Codec::write_observation(seen, env.observe());
    const Position<G> same = G::restore(env.options(), Codec::read_observation(seen), rng, nullptr);
    expect(Env<G>(same).observe() == env.observe());
    Json action;
    Codec::write_action(action, env.moves().back());
    const bool is_first_seat = env.to_move() == 0;
    const auto [board, reward, done] = env.step(Codec::read_action(env.game(), action));
    expect(board == env.board() && done == env.game().done(env.state()));
    rewards += is_first_seat ? reward : 0;
  }
  expect_equal(rewards, env.score());
  expect_throws<std::invalid_argument>([&] { env.step({}); });
  return env.score();
}

void every_game() {
  expect_equal(play_through<Elimination>({{"size", "8"}, {"rounds", "3"}}), 25);
  expect_equal(play_through<Tetris>({{"pieces", "5"}}), 0);
  expect_equal(play_through<FloodIt>({{"size", "5"}}), 11);
  expect_equal(play_through<Blackjack>({{"hands", "9"}}), -9);
  const GameInfo info = FloodIt::Codec::info();
  expect(info.name == "floodit" && !info.summary.empty() && !info.higher_is_better);
  expect(info.min_seats == 1 && info.max_seats == 1 && !info.secret_seed);
  expect(info.move_ms == 1000 && info.bank_ms == 60'000 && info.hidden_options.at(0) == "board");
  expect_equal(Tetris::Codec::info().series_options.at("sequence"), "seeded");
  static_assert(Rules<Tetris> && kMaxStateBytes >= 512);
}

void elimination_rules() {
  using namespace elimination;
  const EliminationEnv env(
      {.size = 8, .colors = 5, .rounds = 2, .ending = Elimination::Ending::saiblo}, 1);
  const Elimination& game = env.game();
  expect(env.action_count() == 4096 && env.coord_to_num({0, 1, 2, 3}) == 83);
  expect(env.num_to_coord(83) == Elimination::Coords{0, 1, 2, 3} && game.tie_winner() == 1);
  const ScoredSwap best = env.best_swap();
  expect_equal(cat(best.action, ' ', best.reward, ' ', env.scoring_swaps().size()), "2806 16 345");
  expect_equal(env.scored_swaps().size(), env.scoring_swaps().size());
  expect(game.top_swaps(env.state(), {.count = 2, .ties = 1}).at(0) == best);
  Elimination::State state = env.state();
  int waves = 0;
  game.apply(state, best.action, [&](const Cells& /*removed*/, const Board&) { ++waves; });
  expect(state.scores[0] == best.reward && state.turn == 1);
  expect_equal(state.sheets, env.observe().sheets + waves);
  expect(env.observe().moves_left == 5 && env.observe().seed == 1);

  const Board board(env.board().rows());
  expect(board == env.board() && board.size() == 8 && board.at(1, 2) == board.rows()[1][2] - '0');
  expect(!board.in_run(0, 0, kCellOnes) && cat(env).starts_with(cat(board)));
  static_assert(three_down(1) == 0111 && (zero_cells(070) & 011) == 1);
  static_assert(kMinSize <= 5 && kMaxSize >= 20 && kMinColors <= 4 && kMaxColors >= 7);
}

void elimination_engines() {
  using namespace elimination;
  const EliminationEnv env({.size = 8}, 1);
  const Table table(8, 5, 1);
  expect(table.area == 64 && table.spots_of(83)[1].column == 3);
  expect(engines().back() == &portable_engine() && portable_engine().name == "portable");
  for (const Engine* engine : {&default_engine(), &portable_engine()}) {
    Board board = env.board();
    int sheet = env.state().sheets;
    std::vector<ScoredSwap> swaps;
    engine->scored_swaps(table, board, sheet, swaps);
    expect_equal(swaps.size(), env.scored_swaps().size());
    Shortlist list(TopSwaps{.count = 1});
    engine->shortlist(table, board, sheet, list);
    const ScoredSwap best = engine->best_swap(table, board, sheet);
    expect(best == env.best_swap() && list.take().at(0) == best);
    expect_equal(engine->play(table, board, sheet, best.action), best.reward);
    expect(engine->settle(table, board, sheet) == 0);
    expect(engine->wave(table, board, sheet) == Cells{});
    expect(Elimination(env.options(), 1, *engine).start() == env.state());
  }
  // NumPy's default_rng(1).integers(0, 5) is 2.
  const Sheets sheets(8, 5, 1);
  const Sheet& first = sheets[0];
  expect_equal(first[0] & kCell, 2U);

  Shortlist list({.count = 1, .ties = 1, .enough = 9});
  list.add({.action = 1, .reward = 9});
  expect(list.satisfied() && !list.wants(3) && list.ties() == 1);
}

void floodit_rules() {
  using namespace floodit;
  const Board board = Board::from_rows({"012", "122", "222"});
  expect(board == Board::from_text("012122222") && board.text() == "012122222");
  expect(board.size == 3 && board.at(0, 2) == 2 && board.colors_needed() == 3);
  FloodItEnv env({.size = 3, .colors = 3, .board = board.text()});
  expect(env.action_count() == 3 && env.gain(1) == 2 && env.lower_bound() == 2);
  env.step(1);
  expect(env.region() == 3 && env.in_region(1, 0) && !env.in_region(1, 1));
  expect_equal(cat(env), "112\n122\n222\n1 moves, region 3\n");
  const FloodIt game({.colors = 3}, board);
  FloodIt::State state = game.start();
  int joined = 0;
  game.apply(state, 1, [&](int /*row*/, int /*column*/) { ++joined; });
  game.forfeit(state, 0);
  expect(joined == 2 && !game.solved(state) && state.moves == game.move_limit());

  const Solution solution = solve(board, {.nodes = 100});
  expect(solution.colors == std::vector{1, 2} && solution.proven() && solution.lower_bound == 2);
  expect(parse_boards("012122222\n").at(0).board == board);
  const ListedBoard listed = read_boards("inputs/boards.txt").at(1);
  expect(listed.board.rows().at(0) == "001" && !listed.optimum);
  expect_equal(read_board_options("inputs/boards.txt").at(0).at("board"), "012120201");

  const AreaMap map(board);
  const AreaGraph<1> graph(board, map);
  Flood<1> flood = graph.start();
  expect(map.sizes == std::vector{1, 1, 6, 1} && map.area_of[8] == 2);
  expect(graph.lower_bound(flood) == 2 && graph.gain(flood, 1).count() == 2);
  graph.take(flood, graph.gain(flood, 1));
  AreaSet<1> rest;
  rest.insert(2);
  expect(flood.border == rest && !(flood.region & rest).any() && (rest - flood.region).contains(2));
  const ManyBounds<1> bounds(graph);
  std::array<int, 1> moves{};
  bounds.find(moves, [&](std::size_t /*index*/) -> const AreaSet<1>& { return flood.region; });
  expect(moves[0] == 1 && bounds.color_of(2) == 2 && bounds.colors_in(rest) == 4);
}

void blackjack_rules() {
  using namespace blackjack;
  static_assert(card_of_rank(kRanks - 1) == kTen && is_natural(kAce, kTen));
  static_assert(count_of(kAce, 6).soft() && showdown(20, kBest + 1) == 1);
  static_assert(Situation::at(157).index() == 157 && Situation::at(157).count().total() == 17);
  static_assert(Situation::of(count_of(kAce, 6), 8) == Situation::at(157));
  expect_equal(dealer_total(count_of(2, 3), [] { return 4; }), kDealerStands);
  Hand hand;
  hand.add(kAce);
  hand.add(5);
  expect(hand.total() == 16 && hand.size == 2 && *hand.begin() == kAce);

  const BlackjackEnv env(Options{.hands = 9, .naturals = false}, 1);
  Rng rng(1);
  expect_equal(cat(env.total(), ' ', env.soft(), ' ', env.dealer(), ' ', draw_card(rng)),
               "18 1 7 6");
  expect(env.resampled(rng).observe() == env.observe() && BlackjackEnv::action_count() == 2);
  expect_equal(FastCards(1).card(0, Side::dealer, 0), env.dealer());
  check_observation(env.options(), env.observe());
  State state = env.state();
  Finished last;
  env.game().apply(state, BlackjackEnv::kStick, [&](const Finished& each) { last = each; });
  expect_equal(last.result, showdown(last.player.total(), last.dealer.total()));
  env.game().forfeit(state, 0);
  expect(state.score == last.result - 8 && env.game().cards().seed() == 1);

  const Values best = solve(true);
  expect_near(best.per_hand, -0.046756, 1e-6);
  expect_near(evaluate(threshold_policy(17), true).per_hand, -0.079295, 1e-6);
  expect_equal(best.state(0), best.actions[0][kHit]);
  expect_equal(policy_row(best.policy, 12, false), "HHHSSSHHHH");
  std::ofstream("policy.json") << policy_text(best.policy);
  expect(read_policy("policy.json") == best.policy);
}

void tetris_boards() {
  using namespace tetris;
  std::vector<std::string> rows(kHeight, std::string(kWidth, '.'));
  rows[18] = "##........";
  rows[19] = "#.########";
  Board board(rows);
  expect(board.rows() == rows && board.at(1, 18) && board.column(1) == 1U << 18U);
  expect(board.count() == 11 && board.height() == 2 && board.height(9) == 1);
  expect(board.full_rows() == 0 && board.used_rows() == 3U << 18U);
  expect(holes(board) == 1 && rows_with_holes(board) == 1 && ready_rows(board) == 1);
  expect(overhangs(board) == 1 && hole_depth(board) == 1 && inner_transitions(board) == 3);
  expect(edge_cells(board) == 3 && row_transitions(board) == 40 && total_height(board) == 12);
  expect(column_transitions(board) == 12 && wells(board) == 1 && bumpiness(board) == 1);
  expect_equal(either_half(board.words()[1]), 3U << 18U);

  const Piece square{.shape = Shape::O, .rotation = 0, .x = 4, .y = 1};
  static_assert(letter(Shape::O) == 'O' && distinct_rotations(Shape::O) == 1);
  expect(square.cells()[0] == Cell{4, 1} && stepped(square, 'L').x == 3);
  Steps steps("R2");
  steps.add('D', 30);
  expect(steps.text() == "R2,D30" && steps.size() == 32 && !steps.empty());
  const Piece landed = steps.follow(board, square);
  expect(landed.x == 6 && landed.y == 18 && board.fits(landed));
  expect(Routes(board, square).to(landed).follow(board, square) == landed);
  expect_equal(reachable(board, square)[0][6], 1U << 18U);
  int places = 0;
  for_each_placement(board, square, Landing::resting, [&](const Piece&) { ++places; });
  expect_equal(places, 9);
  const std::uint64_t before = board.hash();
  board.lock(landed);
  expect(board.overlaps(landed) && board.hash() != before);
  board.remove(1U << 19U);
  expect_equal(board.count(), 6);

  const Record record = parse_record("N,C1,D18,N,L1\n42");
  expect(record.actions.size() == 2 && record.stated_score == 42 && record.fault.empty());
  expect_equal(trim(record_text(record.actions)), "N,C1,D18,N,L1");
}

void tetris_players() {
  using namespace tetris;
  const TetrisEnv env({.pieces = 60, .sequence = Tetris::Sequence::contest});
  const Tetris& game = env.game();
  expect(env.upcoming(2).at(1) == Tetris::shape_of(Tetris::next_v(env.state().v)));
  expect(env.placements(Landing::mid_air).size() > env.placements().size());
  const Piece chosen = best_placement(game, env.state(), kDellacherie);
  Tetris::State placed = env.state();
  Tetris::State moved = env.state();
  game.place(placed, chosen);
  game.apply(moved, env.steps_to(chosen));
  expect(placed == moved && placed.placed == 1 && chosen.shape == env.piece().shape);
  expect(kFeatureNames[4] == "holes");
  expect_equal(features(game, env.state(), chosen)[4], holes(placed.board));

  const Schedule schedule{{.from = 0, .weights = kDellacherie}, Stretch{70, {}}};
  expect(weights_at(schedule, 69) == kDellacherie && weights_at(schedule, 70) == Weights{});
  expect_equal(play(game, schedule).score, 1230);
  std::ofstream("schedule.json") << weights_text(schedule);
  expect(read_weights("schedule.json") == schedule);

  const auto network = std::make_shared<const Network>(Network::trained());
  Planner planner(game, {.width = 50, .lookahead = 10, .lines_share = 0.5, .network = network});
  Tetris::State state = game.start();
  while (!state.over) {
    game.place(state, planner.next(state));
  }
  expect(state.placed == 60 && state.score > 0 && planner.horizon().score == state.score);
}

void tetris_network() {
  using namespace tetris;
  const Board board = play(Tetris({.pieces = 12}, 0), {{0, kDellacherie}}).board;
  const std::array<Piece, kPreview> coming{};
  const Network network = Network::read("trained/network.json");
  const Network::Outlook outlook = network.outlook(coming);
  expect_near(network.value(board, outlook), 17.625, 1e-4);
  expect_equal(Network::value(network.units(board, outlook), outlook),
               network.value(board, outlook));
  std::ofstream("network.json") << network.text();
  expect(Network::read("network.json").rows == network.rows);

  const BoardPrices prices;
  expect_near(worth(board, {.cell = prices.cell + 1}) - worth(board, prices), board.count(), 1e-6);
  Stacking stacking{.network = &network};
  stacking.turn_to({.shape = Shape::O}, coming);
  int offers = 0;
  stacking.rate({}, [&](const Piece& placement, auto... /*value_and_group*/) {
    const Stacking::Node next = Stacking::after({}, placement);
    expect(next.board.count() == 4 && Stacking::hash(next) == next.board.hash());
    ++offers;
  });
  expect(offers > 0 && offers <= 9);
}

}  // namespace

int main() {
  every_game();
  elimination_rules();
  elimination_engines();
  floodit_rules();
  blackjack_rules();
  tetris_boards();
  tetris_players();
  tetris_network();
  return outcome();
}

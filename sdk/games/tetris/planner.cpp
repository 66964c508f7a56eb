#include <agon/games/tetris/planner.hpp>
#include <agon/games/tetris/stacking.hpp>
#include <agon/search/beam.hpp>

#include <deque>
#include <iterator>
#include <optional>

namespace agon::tetris {
namespace {

/// Over this many last pieces, a board's value falls to 0, so that the search turns the stack into
/// points.
constexpr double kClosingPieces = 20;

// When every line tops out, the search backtracks and lowers the value of cells until it is past
// that piece. Each further attempt goes back further and lowers the value more.
constexpr int kMaxBacktracks = 5;
constexpr int kBacktrackPieces = 12;
constexpr double kBacktrackDiscount = 0.3;

}  // namespace

class Planner::Search {
 public:
  Search(const Tetris& game, PlannerOptions options) : game_(game), options_(std::move(options)) {}

  Piece next(const Tetris::State& state, const Deadline& deadline, double piece_ms) {
    if (!beam_ || state != expected_) {
      backtracks_ = 0;
      earlier_moves_.clear();
      list_pieces(state);
      restart(state);
    }
    const int width = static_cast<int>(std::clamp<double>(piece_ms / node_ms(), 1, options_.width));
    const auto depth = [&] { return reached_ - state.placed; };
    while (depth() < options_.lookahead && reached_ < last_piece() &&
           (depth() == 0 || deadline.remaining_ms() > 2 * width * node_ms())) {
      if (!advance(width) && !backtrack(state)) {
        break;
      }
    }
    horizon_ = {beam_->best().board, beam_->best().score, reached_, numbers_[reached_]};
    if (reached_ == last_piece()) {
      game_.place(horizon_, best_final_placement(horizon_));
    }
    const Piece placement = depth() > 0 ? take_first() : best_final_placement(state);
    game_.place(expected_ = state, placement);
    return placement;
  }

  [[nodiscard]] const Tetris::State& horizon() const { return horizon_; }

 private:
  /// The last piece scores nothing, so the beam stops before it.
  [[nodiscard]] int last_piece() const { return game_.options().pieces - 1; }

  /// Lists the pieces from this position on, in `pieces_` and `numbers_`.
  void list_pieces(Tetris::State state) {
    pieces_.resize(std::max(last_piece(), state.placed) + 1 + kPreview);
    numbers_.resize(pieces_.size());
    for (; state.placed < std::ssize(pieces_); ++state.placed, state.v = Tetris::next_v(state.v)) {
      pieces_[state.placed] = Tetris::piece(state);
      numbers_[state.placed] = state.v;
    }
  }

  /// Starts a beam where `earlier_moves_` end.
  void restart(Tetris::State state) {
    for (const Piece& placement : earlier_moves_) {
      game_.place(state, placement);
    }
    reached_ = state.placed;
    beam_.emplace(Stacking{options_.network ? options_.network.get() : &Network::trained()},
                  Stacking::Node{state.board, state.score},
                  BeamOptions{.group_share = options_.lines_share, .threads = options_.threads});
  }

  /// Backtracks from a dead end. Returns false if the attempts for this dead end are used up.
  bool backtrack(const Tetris::State& state) {
    if (backtracks_ == kMaxBacktracks) {
      return false;
    }
    dead_end_ = std::max(backtracks_++ > 0 ? dead_end_ : 0, reached_);
    std::ranges::copy(beam_->best_line(), std::back_inserter(earlier_moves_));
    earlier_moves_.resize(
        std::max<std::ptrdiff_t>(0, std::ssize(earlier_moves_) - backtracks_ * kBacktrackPieces));
    restart(state);
    return true;
  }

  Piece take_first() {
    if (earlier_moves_.empty()) {
      return beam_->commit();
    }
    const Piece first = earlier_moves_.front();
    earlier_moves_.pop_front();
    return first;
  }

  bool advance(int width) {
    backtracks_ = reached_ > dead_end_ + kBacktrackPieces ? 0 : backtracks_;
    Stacking& problem = beam_->problem;
    problem.prices = options_.prices;
    problem.prices.cell *= 1 - backtracks_ * kBacktrackDiscount;
    problem.weight = std::clamp((last_piece() - reached_ - 1) / kClosingPieces, 0.0, 1.0);
    problem.base_score = beam_->best().score;
    problem.turn_to(pieces_[reached_], Preview(&pieces_[reached_ + 1], kPreview));
    beam_->options.width = width;

    const auto start = Deadline::Clock::now();
    nodes_ += static_cast<double>(beam_->nodes().size());
    const bool alive = beam_->advance();
    spent_ms_ += std::chrono::duration<double, std::milli>(Deadline::Clock::now() - start).count();
    reached_ += alive ? 1 : 0;
    return alive;
  }

  [[nodiscard]] double node_ms() const { return spent_ms_ / nodes_; }

  /// The placement that scores most, for when every placement ends the game.
  [[nodiscard]] Piece best_final_placement(const Tetris::State& state) const {
    Piece best;
    int best_score = -1;
    for_each_placement(state.board, Tetris::piece(state), Landing::resting,
                       [&](const Piece& piece) {
                         Tetris::State child = state;
                         if (const int score = game_.place(child, piece); score > best_score) {
                           best = piece;
                           best_score = score;
                         }
                       });
    return best;
  }

  Tetris game_;
  PlannerOptions options_;
  std::deque<Piece>
      earlier_moves_;  ///< Moves of an earlier beam, which lead to the root of this one.
  std::optional<Beam<Stacking>> beam_;
  std::vector<Piece> pieces_;  ///< By piece number, at their spawn positions.
  std::vector<int> numbers_;   ///< The `v` of each.
  int reached_ = 0;            ///< The number of pieces placed on the beam's boards.
  Tetris::State horizon_;
  Tetris::State expected_;
  int backtracks_ = 0;
  int dead_end_ = 0;
  // An initial estimate of the time for a node. Measurements soon outweigh it.
  double spent_ms_ = 2;
  double nodes_ = 1000;
};

Planner::Planner(const Tetris& game, const PlannerOptions& options)
    : search_(std::make_unique<Search>(game, options)) {
  require_range("width", options.width, 1, std::numeric_limits<int>::max());
  require_range("lookahead", options.lookahead, 1, Tetris::kMaxPieces);
}

Planner::~Planner() = default;
Planner::Planner(Planner&& other) noexcept = default;
Planner& Planner::operator=(Planner&& other) noexcept = default;

Piece Planner::next(const Tetris::State& state, const Deadline& deadline, double piece_ms) {
  return search_->next(state, deadline, piece_ms);
}

const Tetris::State& Planner::horizon() const { return search_->horizon(); }

}  // namespace agon::tetris

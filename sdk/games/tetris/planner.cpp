#include <agon/games/tetris/features.hpp>
#include <agon/games/tetris/placements.hpp>
#include <agon/games/tetris/planner.hpp>
#include <agon/search/beam.hpp>

#include <deque>
#include <iterator>
#include <optional>

namespace agon::tetris {
namespace {

/// Over the last pieces a board loses its worth, so that the stack is cashed in.
constexpr double kClosingPieces = 20;

// When every line tops out, the search backs up, and values cells less until it is past that piece:
// each time by more, and from further back.
constexpr int kMaxCaution = 5;
constexpr int kCautiousPieces = 12;
constexpr double kCautionDiscount = 0.3;

double worth(const Board& board, int cells, const BoardPrices& prices) {
  const Words& words = board.words();
  const int top =
      detail::sum_words([&](int i) { return std::popcount(words[i] & both_halves(3)); });
  const int spawn = std::popcount((board.column(3) & 7U) | (board.column(4) & 7U) << 3U |
                                  (board.column(5) & 7U) << 6U);
  return (prices.cell + prices.cell_squared * cells) * cells +
         prices.inner_transition * inner_transitions(board) + prices.hole * holes(board) +
         prices.overhang * overhangs(board) + prices.row_with_holes * rows_with_holes(board) +
         prices.edge_cell * edge_cells(board) + prices.ready_row * ready_rows(board) +
         prices.height * board.height() + prices.top_cell * top + prices.spawn_cell * spawn;
}

struct Stacking {
  using Node = Tetris::State;
  using Move = Piece;

  Tetris game;
  BoardPrices prices;
  int base_score = 0;  ///< Taken off every value, since the beam ranks in single precision.

  [[nodiscard]] Node after(Node node, const Piece& placement) const {
    game.place(node, placement);
    return node;
  }

  [[nodiscard]] static std::uint64_t hash(const Node& node) { return node.board.hash(); }

  template <class Offer>
  void rate(const Node& node, Offer offer) const {
    const int left = game.options().pieces - node.placed - 1;
    const double weight = std::clamp((left - 1) / kClosingPieces, 0.0, 1.0);
    for_each_placement(node.board, Tetris::piece(node), Landing::resting, [&](const Piece& piece) {
      const Node child = after(node, piece);
      if (!child.over || left == 0) {
        // Boards of one level that have cleared as many rows hold as many cells.
        const int cells = child.board.count();
        offer(piece, child.score - base_score + weight * worth(child.board, cells, prices),
              cells / kWidth);
      }
    });
  }
};

}  // namespace

class Planner::Search {
 public:
  Search(const Tetris& game, const PlannerOptions& options) : game_(game), options_(options) {}

  Piece next(const Tetris::State& state, const Deadline& deadline, double piece_ms) {
    if (!beam_ || state != expected_) {
      caution_ = 0;
      kept_.clear();
      restart(state);
    }
    const int width = static_cast<int>(std::clamp<double>(piece_ms / node_ms(), 1, options_.width));
    const auto depth = [&] { return horizon().placed - state.placed; };
    while (depth() < options_.lookahead && !horizon().over &&
           (depth() == 0 || deadline.remaining_ms() > 2 * width * node_ms())) {
      if (!advance(width) && !back_up(state)) {
        break;
      }
    }
    const Piece placement = depth() > 0 ? take_first() : last_resort(state);
    expected_ = beam_->problem.after(state, placement);
    return placement;
  }

  [[nodiscard]] const Tetris::State& horizon() const { return beam_->best(); }

 private:
  /// Starts a beam where the kept moves end.
  void restart(Tetris::State state) {
    for (const Piece& placement : kept_) {
      game_.place(state, placement);
    }
    beam_.emplace(Stacking{game_}, state, BeamOptions{.group_share = options_.lines_share});
  }

  /// Returns false if this dead end has had all the caution that there is.
  bool back_up(const Tetris::State& state) {
    if (caution_ == kMaxCaution) {
      return false;
    }
    dead_end_ = std::max(caution_++ > 0 ? dead_end_ : 0, horizon().placed);
    std::ranges::copy(beam_->best_line(), std::back_inserter(kept_));
    kept_.resize(std::max<std::ptrdiff_t>(0, std::ssize(kept_) - caution_ * kCautiousPieces));
    restart(state);
    return true;
  }

  Piece take_first() {
    if (kept_.empty()) {
      return beam_->commit();
    }
    const Piece first = kept_.front();
    kept_.pop_front();
    return first;
  }

  bool advance(int width) {
    caution_ = horizon().placed > dead_end_ + kCautiousPieces ? 0 : caution_;
    Stacking& problem = beam_->problem;
    problem.prices = options_.prices;
    problem.prices.cell *= 1 - caution_ * kCautionDiscount;
    problem.base_score = horizon().score;
    beam_->options.width = width;

    const auto start = Deadline::Clock::now();
    nodes_ += static_cast<double>(beam_->nodes().size());
    const bool alive = beam_->advance();
    spent_ms_ += std::chrono::duration<double, std::milli>(Deadline::Clock::now() - start).count();
    return alive;
  }

  [[nodiscard]] double node_ms() const { return spent_ms_ / nodes_; }

  /// Every placement ends the game, but one may still score.
  [[nodiscard]] Piece last_resort(const Tetris::State& state) const {
    Piece best;
    int best_score = -1;
    for_each_placement(
        state.board, Tetris::piece(state), Landing::resting, [&](const Piece& piece) {
          if (const int score = beam_->problem.after(state, piece).score; score > best_score) {
            best = piece;
            best_score = score;
          }
        });
    return best;
  }

  Tetris game_;
  PlannerOptions options_;
  std::deque<Piece> kept_;  ///< Moves of an earlier beam, which lead to the root of this one.
  std::optional<Beam<Stacking>> beam_;
  Tetris::State expected_;
  int caution_ = 0;
  int dead_end_ = 0;
  // A first guess at the cost of a node, which measurements soon outweigh.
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

// What the trainers in agon.dqn take from C++: the networks' inputs, what searches find, and the
// picture of a learning curve.
#include "numpy.hpp"

#include <agon/games/elimination/cascade_network.hpp>
#include <agon/games/floodit/features.hpp>
#include <agon/games/floodit/network.hpp>
#include <agon/games/floodit/solver.hpp>
#include <agon/games/tetris/rules.hpp>
#include <agon/games/tetris/value_network.hpp>
#include <agon/learn/line_chart.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/threads/parallel.hpp>

#include <nanobind/stl/string.h>

#include <algorithm>

namespace agon::python {
namespace {

using Boards = nb::ndarray<const std::uint8_t, nb::ndim<3>, nb::c_contig, nb::device::cpu>;
using Wells =
    nb::ndarray<const std::int64_t, nb::shape<-1, tetris::kWords>, nb::c_contig, nb::device::cpu>;

template <class T, class Range>
void append(std::vector<T>& to, const Range& values) {
  to.insert(to.end(), values.begin(), values.end());
}

std::vector<floodit::Board> floodit_boards(const Boards& boards) {
  const std::size_t size = boards.shape(1);
  if (size < floodit::kMinSize || size > floodit::kMaxSize || boards.shape(2) != size ||
      std::any_of(boards.data(), boards.data() + boards.size(),
                  [](int color) { return color >= floodit::kMaxColors; })) {
    throw InputError("these are not Flood-It boards");
  }
  std::vector<floodit::Board> all(boards.shape(0), {.size = static_cast<int>(size)});
  for (std::size_t i = 0; i < all.size(); ++i) {
    std::copy_n(boards.data() + i * size * size, size * size, all[i].cells.begin());
  }
  return all;
}

void write_floodit_inputs(const Boards& boards, const Array<float>& out) {
  if (out.size() != boards.size() * FloodItNetwork::kInputs) {
    throw InputError("the array for the inputs does not fit the boards");
  }
  for (float* next = out.data(); const floodit::Board& board : floodit_boards(boards)) {
    next = std::ranges::copy(FloodItNetwork::inputs(board).values, next).out;
  }
}

nb::object floodit_features(const Boards& boards, int threads) {
  const std::vector<floodit::Board> all = floodit_boards(boards);
  std::vector<float> values(all.size() * floodit::kFeatures);
  parallel_for(static_cast<int>(all.size()), threads, [&](std::size_t i) {
    std::ranges::copy(floodit::features(all[i]), &values[i * floodit::kFeatures]);
  });
  return to_numpy(std::move(values), {floodit::kFeatures});
}

/// The shortest solution that a search of so many nodes finds for each board.
nb::object floodit_distances(const Boards& boards, int nodes, int threads) {
  const std::vector<floodit::Board> all = floodit_boards(boards);
  std::vector<float> moves(all.size());
  // With so little memory, the beams that run when A* is out of nodes stay narrow.
  const AStarLimits limits{.nodes = nodes, .bytes = std::size_t{16} << 20U};
  parallel_for(static_cast<int>(all.size()), threads, [&](std::size_t i) {
    moves[i] = static_cast<float>(floodit::solve(all[i], limits).colors.size());
  });
  return to_numpy(std::move(moves));
}

nb::tuple cascade_inputs(const Boards& boards, int colors) {
  using elimination::CascadeNetwork;
  const auto size = static_cast<int>(boards.shape(1));
  require_range("the boards' width", static_cast<int>(boards.shape(2)), size, size);
  std::vector<float> shared;
  std::vector<float> runs;
  shared.reserve(boards.size() * CascadeNetwork::kBoardInputs);
  runs.reserve(boards.size() * CascadeNetwork::kRunInputs * colors);
  for (const std::uint8_t* cell = boards.data(); cell != boards.data() + boards.size();) {
    std::vector rows(size, std::string(size, '0'));
    for (std::string& row : rows) {
      std::ranges::generate(row, [&] { return static_cast<char>('0' + *cell++); });
    }
    const elimination::Board board(rows);
    append(shared, CascadeNetwork::board_inputs(board).values);
    for (int color = 0; color < colors; ++color) {
      append(runs, CascadeNetwork::run_inputs(board, color).values);
    }
  }
  return nb::make_tuple(to_numpy(std::move(shared), {size, size, CascadeNetwork::kBoardInputs}),
                        to_numpy(std::move(runs), {size, size, CascadeNetwork::kRunInputs}));
}

tetris::Board well_at(const Wells& wells, std::size_t i) {
  tetris::Words words{};
  std::copy_n(wells.data() + i * tetris::kWords, tetris::kWords, words.begin());
  return tetris::Board::from_words(words);
}

nb::object tetris_inputs(const Wells& wells) {
  std::vector<float> inputs;
  inputs.reserve(wells.shape(0) * tetris::ValueNetwork::kInputs);
  for (std::size_t i = 0; i < wells.shape(0); ++i) {
    append(inputs, tetris::ValueNetwork::inputs(well_at(wells, i)));
  }
  return to_numpy(std::move(inputs), {tetris::ValueNetwork::kInputs});
}

/// For all placements that do not top out: the index of their well, the well after, and the points.
/// A piece is 4 * its shape + its rotation.
nb::tuple tetris_afterstates(const Wells& wells, const Array<const std::int64_t>& pieces) {
  const auto count = static_cast<std::int64_t>(wells.shape(0));
  require_range("the number of pieces", static_cast<std::int64_t>(pieces.size()), count, count);
  std::vector<std::int64_t> parents;
  std::vector<std::int64_t> boards;
  std::vector<float> points;
  for (std::int64_t i = 0; i < count; ++i) {
    const std::int64_t number = pieces.data()[i];
    require_range("a piece", number, 0, 4 * std::ssize(tetris::kShapeLetters) - 1);
    const tetris::Piece piece{static_cast<tetris::Shape>(number / 4),
                              static_cast<std::uint8_t>(number % 4)};
    for (const tetris::Afterstate& after : tetris::afterstates(well_at(wells, i), piece)) {
      if (!after.tops_out) {
        parents.push_back(i);
        append(boards, after.board.words());
        points.push_back(static_cast<float>(after.points));
      }
    }
  }
  return nb::make_tuple(to_numpy(std::move(parents)), to_numpy(std::move(boards), {tetris::kWords}),
                        to_numpy(std::move(points)));
}

std::string learning_curve(const std::string& measure, const nb::iterable& points) {
  Series curve;
  for (const nb::handle point : points) {
    curve.points.push_back({nb::cast<double>(point["steps"]), nb::cast<double>(point["score"])});
  }
  return line_chart({"Score in test games", "steps played", measure, {curve}});
}

}  // namespace

void bind_networks(nb::module_& module) {
  module.attr("FLOODIT_INPUTS") = FloodItNetwork::kInputs;
  module.attr("FLOODIT_FEATURES") = floodit::kFeatures;
  module.attr("CASCADE_INPUTS") = nb::make_tuple(elimination::CascadeNetwork::kBoardInputs,
                                                 elimination::CascadeNetwork::kRunInputs);
  module.attr("TETRIS_POINTS") = tetris::ValueNetwork::kPoints;
  module.def("write_floodit_inputs", write_floodit_inputs);
  module.def("floodit_features", floodit_features);
  module.def("floodit_distances", floodit_distances);
  module.def("cascade_inputs", cascade_inputs);
  module.def("tetris_inputs", tetris_inputs);
  module.def("tetris_afterstates", tetris_afterstates);
  module.def("learning_curve", learning_curve);
}

}  // namespace agon::python

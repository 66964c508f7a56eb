#include "batch.hpp"
#include "numpy.hpp"
#include "playing.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

namespace agon::python {
namespace {

/// Fills an int64 array of the board's shape. The buffer protocol takes a fraction of the time that
/// nb::ndarray does, and this is on the path of every step.
template <class G>
void write_board(const Playing<G>& playing, nb::handle array) {
  Py_buffer view;
  if (PyObject_GetBuffer(array.ptr(), &view, PyBUF_WRITABLE) != 0) {
    throw nb::python_error();
  }
  ArrayCells cells{};
  ArrayForm<G>::write(*playing.game, playing.state, cells);
  std::copy_n(cells.begin(), std::min(view.len / sizeof(std::int64_t), cells.size()),
              static_cast<std::int64_t*>(view.buf));
  PyBuffer_Release(&view);
}

template <class G>
void require_action(const Playing<G>& playing, std::int64_t number) {
  const int count = ArrayForm<G>::action_count(*playing.game);
  if (number < 0 || number >= count) [[unlikely]] {
    require_range("an action", number, 0, count - 1);
  }
}

template <class G>
std::pair<int, bool> play(Playing<G>& playing, const typename G::Action& action, nb::handle board) {
  if (playing.game->done(playing.state)) {
    throw InputError("step() after the end of the game; call reset() first");
  }
  const int reward = playing.apply(action);
  write_board(playing, board);
  return {reward, playing.game->done(playing.state)};
}

template <class G>
void bind_batch(nb::module_& module, const std::string& name) {
  using Self = Batch<G>;
  using Unlocked = nb::call_guard<nb::gil_scoped_release>;
  nb::class_<Self>(module, name.c_str())
      .def(nb::init<const std::string&, int, std::uint64_t, int>())
      .def("shape", &Self::shape)
      .def("action_count", &Self::action_count)
      .def("endings", &Self::endings, Unlocked())
      .def("rewards", &Self::rewards, Unlocked())
      .def("action_masks", &Self::action_masks, Unlocked())
      .def("observe", &Self::observe, Unlocked())
      .def("step", &Self::step, Unlocked());
}

template <class G>
nb::class_<Playing<G>> bind_game(nb::module_& module, const std::string& name) {
  using Self = Playing<G>;
  using Form = ArrayForm<G>;
  bind_batch<G>(module, name + "Batch");
  return nb::class_<Self>(module, name.c_str())
      .def(nb::init<const std::string&, std::uint64_t>())
      .def_static("all_options",
                  [](const std::string& given) { return dump(all_options<G>(given)); })
      .def_ro("seed", &Self::seed)
      .def("copy", [](const Self& self) { return self; })
      .def("restore", &Self::restore)
      .def("resume", &Self::resume)
      .def("observation", &Self::observation)
      .def("shape", [](const Self& self) { return Form::shape(*self.game); })
      .def("action_count", [](const Self& self) { return Form::action_count(*self.game); })
      .def("write_board", write_board<G>)
      .def("done", [](const Self& self) { return self.game->done(self.state); })
      .def("truncated", [](const Self& self) { return Form::is_truncated(*self.game, self.state); })
      .def("mark_actions",
           [](const Self& self, const Array<bool>& mask) {
             const int count = Form::action_count(*self.game);
             require_range("the mask's size", static_cast<std::int64_t>(mask.size()), count, count);
             Form::mark(*self.game, self.settled(), mask.data());
           })
      .def("to_move", [](const Self& self) { return self.game->to_move(self.state); })
      .def("score", [](const Self& self, int seat) { return self.game->score(self.state, seat); })
      .def("moves",
           [](const Self& self) {
             std::vector<typename G::Action> actions;
             if (!self.game->done(self.state)) {
               self.game->moves(self.state, actions);
             }
             if constexpr (std::is_same_v<G, Tetris>) {
               std::vector<std::string> texts(actions.size());
               std::ranges::transform(actions, texts.begin(), &tetris::Steps::text);
               return texts;
             } else {
               return actions;
             }
           })
      .def("step", [](Self& self, std::int64_t number, nb::handle board) {
        require_action(self, number);
        return play(self, Form::action(static_cast<int>(number)), board);
      });
}

/// As in the contest's SDK, any seat may move, even after the end. A seat of -1 is the one to move.
std::pair<int, bool> swap(Playing<Elimination>& self, std::int64_t action, int seat, bool solo,
                          nb::handle board) {
  require_action(self, action);
  int& turn = self.state.turn;
  turn += seat >= 0 && seat != (turn & 1) ? 1 : 0;
  const int reward = self.apply(static_cast<int>(action));
  turn += solo ? turn & 1 : 0;
  write_board(self, board);
  return {reward, self.game->done(self.state)};
}

/// `rewards` must be all zeros.
void write_rewards(const Playing<Elimination>& self, const Array<std::int32_t>& rewards) {
  const int count = self.game->action_count();
  require_range("the number of rewards", static_cast<std::int64_t>(rewards.size()), count, count);
  if (self.has_runs) {
    for (int action = 0; action < count; ++action) {
      rewards.data()[action] = Playing(self).apply(action);
    }
    return;
  }
  ArrayForm<Elimination>::for_each_reward(
      *self.game, self.state, [&](int action, int reward) { rewards.data()[action] = reward; });
}

std::vector<std::pair<int, int>> top_swaps(const Playing<Elimination>& self, int count, int ties) {
  std::vector<std::pair<int, int>> swaps;
  for (const auto [action, reward] : self.game->top_swaps(self.settled(), {count, ties})) {
    swaps.emplace_back(action, reward);
  }
  return swaps;
}

/// What a game has beyond the common interface.
template <class G>
void bind_extras(const nb::class_<Playing<G>>& /*game*/) {}

void bind_extras(nb::class_<Playing<Elimination>> game) {
  game.def("swap", swap).def("top_swaps", top_swaps).def("write_rewards", write_rewards);
}

void bind_extras(nb::class_<Playing<Tetris>> game) {
  game.def(
          "step_by",
          [](Playing<Tetris>& self, const std::optional<std::string>& steps, nb::handle board) {
            return play(self, steps ? tetris::Steps(*steps) : tetris::Steps(), board);
          },
          nb::arg().none(), nb::arg())
      .def_static("steps_of",
                  [](int number) {
                    require_range("an action", number, 0, 4 * tetris::kWidth - 1);
                    return ArrayForm<Tetris>::action(number).text();
                  })
      .def("upcoming", [](const Playing<Tetris>& self, int count) {
        std::string letters;
        for (int v = self.state.v; std::ssize(letters) < count; v = Tetris::next_v(v)) {
          letters += letter(Tetris::shape_of(v));
        }
        return letters;
      });
}

void bind_extras(nb::class_<Playing<FloodIt>> game) {
  game.def("region", [](const Playing<FloodIt>& self) { return self.state.region; })
      .def("lower_bound",
           [](const Playing<FloodIt>& self) { return self.game->lower_bound(self.state); });
}

}  // namespace

void bind_games(nb::module_& module) {
#define AGON_BIND(name, Rules) bind_extras(bind_game<Rules>(module, #Rules));
  AGON_FOR_EACH_GAME(AGON_BIND)
#undef AGON_BIND
}

}  // namespace agon::python

#include "bindings.hpp"
#include "header_state.hpp"
#include "header_values.hpp"

#include <agon/header/referee.hpp>

#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <cstring>

namespace agon::python {
namespace {

/// The bytes of a NumPy array, of any layout.
class ArrayBytes {
 public:
  ArrayBytes(nb::handle array, std::size_t bytes, int access = PyBUF_WRITABLE) {
    if (PyObject_GetBuffer(array.ptr(), &view_, access) != 0) {
      throw nb::python_error();
    }
    if (const auto found = static_cast<std::size_t>(view_.len); found != bytes) {
      PyBuffer_Release(&view_);
      throw InputError(
          cat("the array must have ", bytes, " bytes, not ", found, ": one item for each game"));
    }
  }
  ~ArrayBytes() { PyBuffer_Release(&view_); }
  ArrayBytes(const ArrayBytes&) = delete;
  ArrayBytes& operator=(const ArrayBytes&) = delete;

  template <class T = std::byte>
  [[nodiscard]] T* data() const {
    return static_cast<T*>(view_.buf);
  }

 private:
  Py_buffer view_{};
};

Search search_named(const std::string& name) {
  const auto* found = std::ranges::find(kSearchNames, name);
  if (found == kSearchNames.end()) {
    throw InputError(
        unknown_choice_message("search", name, {kSearchNames.begin(), kSearchNames.end()}));
  }
  return static_cast<Search>(found - kSearchNames.begin());
}

void write_observation(HeaderState& self, int seat, nb::handle array) {
  self.env->observe(self.checked(seat), ArrayBytes(array, self.game->observation->size).data());
  self.env->require_ok();
}

nb::list moves_of(HeaderState& self) {
  nb::list moves;
  if (!self.env->movers().empty()) {
    const std::span<const std::byte> listed = self.env->moves(self.env->to_move());
    self.env->require_ok();
    for (std::size_t at = 0; at < listed.size(); at += self.game->action->size) {
      moves.append(to_python(*self.game->action, &listed[at]));
    }
  }
  return moves;
}

nb::object search(HeaderState& self, const std::string& name, std::uint64_t seed,
                  std::int64_t samples, double ms) {
  const Search method = search_named(name);
  const SearchOptions options{.deadline = ms < 0 ? Deadline() : Deadline::after(ms),
                              .samples = samples};
  AnyValue action(*self.game->action);
  if (method == Search::random) {
    self.env->search(method, seed, options, action.get());
    self.env->require_ok();
  } else {
    // On a copy, because other threads may use this environment meanwhile.
    const HeaderState own = self.copy();
    const nb::gil_scoped_release unlocked;
    own.env->search(method, seed, options, action.get());
    own.env->require_ok();
  }
  return to_python(*self.game->action, action.get());
}

void bind_header_position(nb::class_<HeaderState>& state) {
  state.def("copy", &HeaderState::copy)
      .def("reset",
           [](HeaderState& self, std::uint64_t seed) {
             self.env->reset(seed);
             self.env->require_ok();
           })
      .def("restore",
           [](HeaderState& self, const std::string& observation, int seat, std::uint64_t seed) {
             self.game->restore(*self.env, parse_json(observation), self.checked(seat), seed);
           })
      .def("resample",
           [](HeaderState& self, std::uint64_t seed) {
             AnyValue seen(*self.game->observation);
             self.env->observe(self.viewer(), seen.get());
             self.env->restore(seen.get(), self.viewer(), seed);
             self.env->require_ok();
           })
      .def(
          "step",
          [](HeaderState& self, nb::handle action, nb::handle observation) {
            const double reward = self.env->step(action_from(*self.game, action).get());
            self.env->require_ok();
            write_observation(self, self.viewer(), observation);
            return std::pair(reward, self.env->movers().empty());
          },
          nb::arg().none(), nb::arg())
      .def("position",
           [](HeaderState& self) {
             return nb::bytes(self.env->position().data(), self.env->position().size());
           })
      .def("set_position", [](HeaderState& self, const nb::bytes& bytes) {
        const std::span<std::byte> own = self.env->position();
        std::memcpy(own.data(), ArrayBytes(bytes, own.size(), PyBUF_SIMPLE).data(), own.size());
      });
}

void bind_header_queries(nb::class_<HeaderState>& state) {
  state.def("observe", write_observation)
      .def("observation",
           [](HeaderState& self, int seat) {
             return dump(self.game->observation_json(*self.env, self.checked(seat)));
           })
      .def("moves", moves_of)
      .def("search", search)
      .def(
          "legal",
          [](HeaderState& self, nb::handle action) {
            const bool is_legal = self.env->accepts(action_from(*self.game, action).get());
            self.env->require_ok();
            return is_legal;
          },
          nb::arg().none())
      .def("to_move", [](HeaderState& self) { return self.env->to_move(); })
      .def("movers", [](HeaderState& self) { return self.env->movers().bits; })
      .def("score",
           [](HeaderState& self, int seat) {
             const double score = self.env->score(self.checked(seat));
             self.env->require_ok();
             return score;
           })
      .def("text",
           [](HeaderState& self) {
             std::string text = self.env->text();
             self.env->require_ok();
             return text;
           })
      .def("largest_action",
           [](HeaderState& self, nb::handle array) {
             return self.env->largest_action(ArrayBytes(array, self.game->action->size).data());
           })
      .def("layouts",
           [](HeaderState& self) {
             return nb::make_tuple(layout_of(*self.game->observation),
                                   layout_of(*self.game->action));
           })
      .def("moves_at_once", [](HeaderState& self) { return self.game->moves_at_once; });
}

void bind_header_batch(nb::module_& module) {
  nb::class_<HeaderBatch>(module, "HeaderBatch")
      .def("__init__",
           [](HeaderBatch* self, const std::vector<HeaderState*>& starts, int count,
              std::uint64_t seed, int threads) {
             require_range("threads", threads, 1, 1024);
             require_range("count", count, 1, 1'000'000);
             new (self) HeaderBatch(starts, count, seed, threads);
           })
      .def("observe",
           [](HeaderBatch& self, nb::handle observations, nb::handle seats) {
             const ArrayBytes seen(observations, self.size() * self.game().observation->size);
             const ArrayBytes movers(seats, self.size());
             const nb::gil_scoped_release unlocked;
             self.observe(seen.data(), movers.data<std::int8_t>());
           })
      .def("scores",
           [](HeaderBatch& self, nb::handle present, nb::handle last) {
             const std::size_t bytes = self.size() * self.seats() * sizeof(double);
             const ArrayBytes now(present, bytes);
             const ArrayBytes before(last, bytes);
             const nb::gil_scoped_release unlocked;
             self.scores(now.data<double>(), before.data<double>());
           })
      .def("search",
           [](HeaderBatch& self, const std::string& name, nb::handle actions) {
             const ArrayBytes chosen(actions, self.size() * self.game().action->size);
             const nb::gil_scoped_release unlocked;
             self.search(search_named(name), chosen.data());
           })
      .def("step", [](HeaderBatch& self, nb::handle actions, nb::handle observations,
                      nb::handle rewards, nb::handle dones) {
        const ArrayBytes given(actions, self.size() * self.game().action->size, PyBUF_SIMPLE);
        const ArrayBytes seen(observations, self.size() * self.game().observation->size);
        const ArrayBytes gained(rewards, self.size() * sizeof(float));
        const ArrayBytes ended(dones, self.size());
        const nb::gil_scoped_release unlocked;
        self.step(given.data(), seen.data(), gained.data<float>(), ended.data<bool>());
      });
}

}  // namespace

void bind_header_games(nb::module_& module) {
  module.def("library_of_this_match", library_of_this_match);
  nb::class_<HeaderState> state(module, "HeaderState");
  state.def("__init__",
            [](HeaderState* self, const std::string& library, const std::string& setup) {
              const AnyGame& game = load_game(library);
              new (self) HeaderState(game, game.make(parse_json(setup), 0));
            });
  bind_header_position(state);
  bind_header_queries(state);
  bind_header_batch(module);
}

}  // namespace agon::python

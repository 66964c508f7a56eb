#include "bindings.hpp"
#include "header_batch.hpp"
#include "header_values.hpp"

#include <nlohmann/json.hpp>

#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <cstring>

namespace agon::python {
namespace {

Search search_named(const std::string& name) {
  const auto* found = std::ranges::find(kSearchNames, name);
  if (found == kSearchNames.end()) {
    throw InputError(
        unknown_choice_message("search", name, {kSearchNames.begin(), kSearchNames.end()}));
  }
  return static_cast<Search>(found - kSearchNames.begin());
}

void write_observation(const CheckedEnv& self, int seat, nb::handle array) {
  self.observe(seat, ArrayBytes(array, self.game().observation->size).data());
}

std::pair<double, bool> step(CheckedEnv& self, nb::handle action, nb::handle observation) {
  const double reward = self.step(action_from(self.game(), action).get());
  write_observation(self, self.viewer(), observation);
  return {reward, self.done()};
}

bool is_legal(const CheckedEnv& self, nb::handle action) {
  return self.accepts(action_from(self.game(), action).get());
}

nb::list moves_of(const CheckedEnv& self) {
  const Type& action = *self.game().action;
  const std::span<const std::byte> listed = self.moves(self->to_move());
  nb::list moves;
  for (std::size_t at = 0; at < listed.size(); at += action.size) {
    moves.append(to_python(action, &listed[at]));
  }
  return moves;
}

/// It searches a copy, because other threads may use the environment meanwhile.
AnyValue search_without_gil(const CheckedEnv& env, Search method, std::uint64_t seed,
                            const SearchOptions& options) {
  const CheckedEnv own = env;  // NOLINT(performance-unnecessary-copy-initialization)
  const nb::gil_scoped_release unlocked;
  return own.search(method, seed, options);
}

nb::object search(const CheckedEnv& self, const std::string& name, std::uint64_t seed,
                  std::int64_t samples, double ms) {
  const Search method = search_named(name);
  const SearchOptions options{.deadline = ms < 0 ? Deadline() : Deadline::after(ms),
                              .samples = samples};
  const AnyValue action = method == Search::random
                              ? self.search(method, seed, options)
                              : search_without_gil(self, method, seed, options);
  return to_python(*self.game().action, action.get());
}

void set_position(CheckedEnv& self, const nb::bytes& bytes) {
  const std::span<std::byte> own = self->position();
  std::memcpy(own.data(), ArrayBytes(bytes, own.size(), PyBUF_SIMPLE).data(), own.size());
}

void bind_header_state(nb::module_& module) {
  using Self = CheckedEnv;
  nb::class_<Self>(module, "HeaderState")
      .def("__init__",
           [](Self* self, const std::string& library, const std::string& setup) {
             new (self) Self(load_game(library), parse_json(setup), 0);
           })
      .def("copy", [](const Self& self) { return self; })
      .def("reset", &Self::reset)
      .def("restore", [](Self& self, const std::string& observation, int seat,
                         std::uint64_t seed) { self.restore(parse_json(observation), seat, seed); })
      .def("resample", &Self::resample)
      .def("step", step, nb::arg().none(), nb::arg())
      .def("position",
           [](Self& self) { return nb::bytes(self->position().data(), self->position().size()); })
      .def("set_position", set_position)
      .def("observe", write_observation)
      .def("observation", [](Self& self, int seat) { return dump(self.observation(seat)); })
      .def("moves", moves_of)
      .def("search", search)
      .def("legal", is_legal, nb::arg().none())
      .def("to_move", [](Self& self) { return self->to_move(); })
      .def("viewer", &Self::viewer)
      .def("movers", [](Self& self) { return self->movers().bits; })
      .def("score", &Self::score)
      .def("text", &Self::text)
      .def("largest_action",
           [](Self& self, nb::handle array) {
             return self->largest_action(ArrayBytes(array, self.game().action->size).data());
           })
      .def("layouts",
           [](Self& self) {
             return std::pair(layout_of(*self.game().observation), layout_of(*self.game().action));
           })
      .def("moves_at_once", [](Self& self) { return self.game().moves_at_once; });
}

}  // namespace

void bind_header_games(nb::module_& module) {
  module.def("library_of_this_match", library_of_this_match);
  bind_header_state(module);
  nb::class_<HeaderBatch>(module, "HeaderBatch")
      .def(nb::init<const std::vector<CheckedEnv*>&, int, std::uint64_t, int>())
      .def("observe", &HeaderBatch::observe)
      .def("scores", &HeaderBatch::scores)
      .def("search", [](HeaderBatch& self, const std::string& name,
                        nb::handle actions) { self.search(search_named(name), actions); })
      .def("step", &HeaderBatch::step);
}

}  // namespace agon::python

#include "bindings.hpp"

#include <agon/agent/controller.hpp>

#include <nlohmann/json.hpp>

#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <functional>

namespace agon::python {
namespace {

/// Calls the `start` and `move` of a Python object, with JSON as text. The protocol loop around it
/// runs without the GIL, so that the agent's other threads can go on.
class PythonPlayer final : public Player {
 public:
  PythonPlayer(std::string game, nb::handle player) : game_(std::move(game)), player_(player) {}

  [[nodiscard]] std::string game() const override { return game_; }

  void start(const Seating& seating, const Json& options) override {
    const nb::gil_scoped_acquire locked;
    player_.attr("start")(seating.game, seating.seat, seating.seats, dump(options),
                          limits_json(seating.limits), seating.seed);
  }

  void move(const Json& observation, Turn& turn, Json& action) override {
    const nb::gil_scoped_acquire locked;
    const nb::object answer = player_.attr("move")(
        dump(observation), turn.number, turn.time_ms, turn.bank_ms,
        nb::cpp_function([deadline = turn.deadline] { return deadline.remaining_ms(); }),
        turn.rng());
    const Json reply = parse_json(nb::cast<std::string>(answer));
    action = field(reply, "action");
    turn.note = string_field(reply, "note");
  }

 private:
  std::string game_;
  nb::handle player_;
};

}  // namespace

void bind_controller(nb::module_& module) {
  nb::class_<Controller>(module, "Controller")
      .def("__init__",
           [](Controller* self, std::vector<std::string> words, const std::string& summary) {
             std::vector<char*> argv;
             argv.reserve(words.size());
             for (std::string& word : words) {
               argv.push_back(word.data());
             }
             new (self) Controller(static_cast<int>(argv.size()), argv.data(), summary);
           })
      .def("integer", &Controller::integer)
      .def("real", &Controller::real)
      .def("flag", &Controller::flag)
      .def("choice", &Controller::choice)
      .def("play", [](Controller& self, const std::string& game, nb::handle player) {
        PythonPlayer adapter(game, player);
        const nb::gil_scoped_release unlocked;
        return self.play(adapter);
      });
}

}  // namespace agon::python

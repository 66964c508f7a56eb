#include "bindings.hpp"

#include <agon/protocol/errors.hpp>

// NOLINTNEXTLINE: the macro's own code
NB_MODULE(_core, module) {
  using namespace agon::python;
  // An agent may exit with environments still alive, and its verdict should not end on a warning.
  nb::set_leak_warnings(false);
  nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
    try {
      std::rethrow_exception(thrown);
    } catch (const agon::InputError& error) {
      PyErr_SetString(PyExc_ValueError, error.what());
    }
  });
  module.attr("version") = AGON_VERSION;
  bind_games(module);
  bind_header_games(module);
  bind_controller(module);
  bind_networks(module);
  bind_search(module);
}

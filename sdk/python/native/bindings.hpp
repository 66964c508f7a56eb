// The parts of the extension module agon._core. The package's Python files wrap it.
#pragma once

#include <nanobind/nanobind.h>

namespace agon::python {

namespace nb = nanobind;

void bind_games(nb::module_& module);
void bind_header_games(nb::module_& module);
void bind_controller(nb::module_& module);
void bind_networks(nb::module_& module);
void bind_search(nb::module_& module);

}  // namespace agon::python

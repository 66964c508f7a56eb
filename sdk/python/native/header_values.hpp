// A header game's values as plain Python values and as NumPy layouts.
#pragma once

#include <agon/header/any_game.hpp>

#include <nanobind/nanobind.h>

namespace agon::python {

/// The same numbers, lists and dicts as its JSON has.
nanobind::object to_python(const Type& type, const void* value);

/// Throws InputError unless `given` is an action: a plain value, or a NumPy record of its layout.
AnyValue action_from(const AnyGame& game, nanobind::handle given);

/// What `numpy.dtype` takes.
nanobind::object layout_of(const Type& type);

}  // namespace agon::python

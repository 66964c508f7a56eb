// A header game's values as plain Python values and as NumPy layouts.
#pragma once

#include "bindings.hpp"

#include <agon/header/any_game.hpp>
#include <agon/protocol/text.hpp>

namespace agon::python {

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

/// The same numbers, lists and dicts as its JSON has.
nb::object to_python(const Type& type, const void* value);

/// Throws InputError unless `given` is an action: a plain value, or a NumPy record of its layout.
AnyValue action_from(const AnyGame& game, nb::handle given);

/// What `numpy.dtype` takes.
nb::object layout_of(const Type& type);

}  // namespace agon::python

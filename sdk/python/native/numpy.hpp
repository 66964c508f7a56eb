// NumPy arrays, to and from C++.
#pragma once

#include "bindings.hpp"

#include <nanobind/ndarray.h>

#include <memory>
#include <vector>

namespace agon::python {

template <class T>
using Array = nb::ndarray<T, nb::c_contig, nb::device::cpu>;

/// An array that owns the values. Each of its rows has the shape `row`.
template <class T>
nb::object to_numpy(std::vector<T> values, const std::vector<int>& row = {}) {
  std::vector<std::size_t> shape{values.size()};
  for (const int extent : row) {
    shape[0] /= extent;
    shape.push_back(extent);
  }
  auto* owned = new std::vector<T>(std::move(values));  // NOLINT(*-owning-memory): the capsule's
  const nb::capsule owner(owned, [](void* pointer) noexcept {
    std::default_delete<std::vector<T>>()(static_cast<std::vector<T>*>(pointer));
  });
  return nb::ndarray<nb::numpy, T>(owned->data(), shape.size(), shape.data(), owner).cast();
}

}  // namespace agon::python

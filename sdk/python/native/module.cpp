#include "bindings.hpp"

#include <agon/games/floodit/network.hpp>
#include <agon/protocol/errors.hpp>

#include <nanobind/ndarray.h>

#include <algorithm>

namespace agon::python {
namespace {

using Boards = nb::ndarray<const std::uint8_t, nb::ndim<3>, nb::c_contig, nb::device::cpu>;
using Inputs = nb::ndarray<float, nb::ndim<4>, nb::c_contig, nb::device::cpu>;

void write_floodit_inputs(const Boards& boards, const Inputs& out) {
  const std::size_t size = boards.shape(1);
  const std::size_t cells = size * size;
  if (size < floodit::kMinSize || size > floodit::kMaxSize || boards.shape(2) != size ||
      out.size() != boards.size() * FloodItNetwork::kInputs ||
      std::any_of(boards.data(), boards.data() + boards.size(),
                  [](int color) { return color >= floodit::kMaxColors; })) {
    throw InputError("these are not Flood-It boards");
  }
  for (std::size_t i = 0; i < boards.shape(0); ++i) {
    floodit::Board board{.size = static_cast<int>(size)};
    std::copy_n(boards.data() + i * cells, cells, board.cells.begin());
    std::ranges::copy(FloodItNetwork::inputs(board).values,
                      out.data() + i * cells * FloodItNetwork::kInputs);
  }
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    PyErr_SetString(PyExc_ValueError, error.what());
  }
}

}  // namespace
}  // namespace agon::python

// NOLINTNEXTLINE: the macro's own code
NB_MODULE(_core, module) {
  using namespace agon::python;
  // An agent may exit with environments still alive, and its verdict should not end on a warning.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate);
  module.attr("version") = AGON_VERSION;
  bind_games(module);
  bind_controller(module);
  module.attr("FLOODIT_INPUTS") = agon::FloodItNetwork::kInputs;
  module.def("write_floodit_inputs", write_floodit_inputs);
}

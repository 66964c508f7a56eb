// Runs small networks that were trained in PyTorch, without needing PyTorch. docs/training.md
// describes their files.
#pragma once

#include <agon/learn/stored.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace agon {

/// A square grid with `channels` numbers in each cell, row by row.
struct Planes {
  Planes() = default;
  Planes(int size, int channels)
      : size(size), channels(channels), values(static_cast<std::size_t>(size) * size * channels) {}

  float* cell(int index) { return &values[static_cast<std::size_t>(index) * channels]; }
  [[nodiscard]] const float* cell(int index) const {
    return &values[static_cast<std::size_t>(index) * channels];
  }

  int size = 0;
  int channels = 0;
  std::vector<float> values;
};

/// Sets every negative value to zero.
Planes relu(Planes planes);
Planes operator+(Planes one, const Planes& other);

struct Tensor {
  /// Reads the tensor `name` of a weights file. Throws InputError unless it has `rank` dimensions.
  Tensor(const Json& file, const std::string& name, int rank);

  std::vector<int> shape;
  std::vector<float> values;
};

/// PyTorch's Conv2d with zero padding that keeps the size. On one cell it is a dense layer.
class Convolution {
 public:
  Convolution() = default;

  /// Reads the tensors NAME.weight and NAME.bias of a weights file. Throws InputError unless the
  /// layer has `inputs` input channels and `outputs` output channels. An `outputs` of 0 accepts any
  /// number.
  Convolution(const Json& file, const std::string& name, int inputs, int outputs = 0);

  [[nodiscard]] int outputs() const { return outputs_; }
  [[nodiscard]] Planes operator()(const Planes& in) const;

 private:
  int inputs_ = 0;
  int outputs_ = 0;
  int width_ = 0;
  /// By group of outputs, row, column, input, and output within the group.
  std::vector<float> weights_;
  std::vector<float> biases_;  ///< Padded to whole groups.
};

/// Dense layers with ReLU between them, and one output.
class DenseNetwork {
 public:
  /// Reads the tensors "mean" and "deviation", which standardise the inputs, and PyTorch's Linear
  /// modules "layers.0", "layers.1"... and "head". Throws InputError unless the network has
  /// `inputs` inputs.
  DenseNetwork(const Json& file, int inputs);

  [[nodiscard]] float operator()(std::span<const float> inputs) const;

 private:
  struct Layer {
    std::vector<float> weights;  ///< By input, then output.
    std::vector<float> biases;
  };

  std::vector<float> mean_;
  std::vector<float> deviation_;
  std::vector<Layer> layers_;
};

/// Reads the network in a weights file. Throws an InputError that names the file and the cause.
template <class Network>
Network read_network(const std::string& path) {
  std::optional<Network> network;
  read_stored(path, Network::kKind, [&](const Json& file) { network.emplace(file); });
  return *network;
}

/// Like read_network(), from the file's text.
template <class Network>
Network parse_network(std::string_view text) {
  std::optional<Network> network;
  parse_stored(text, "weights", Network::kKind, [&](const Json& file) { network.emplace(file); });
  return *network;
}

}  // namespace agon

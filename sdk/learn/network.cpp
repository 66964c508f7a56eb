#include <agon/learn/network.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>
#include <agon/search/accelerate.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cstring>

namespace agon {
namespace {

/// Outputs, and cells, that are summed at once: enough to fill the vector units.
constexpr int kGroup = 8;
constexpr int kStretch = 6;
constexpr int kMaxExtent = 4096;

using Group = float __attribute__((vector_size(kGroup * sizeof(float))));

/// `in` with a margin of zeros, and room on the right for a last stretch that sticks out.
Planes padded(const Planes& in, int margin) {
  Planes out(in.size + 2 * margin + kStretch, in.channels);
  for (int row = 0; row < in.size; ++row) {
    std::copy_n(in.cell(row * in.size), in.size * in.channels,
                out.cell((row + margin) * out.size + margin));
  }
  return out;
}

/// One group of outputs for kStretch cells side by side, the first of which reads from `corner`.
void sum_stretch(const Planes& in, int corner, int width, const float* weights,
                 std::array<Group, kStretch>& sums) {
  for (int row = 0; row < width; ++row) {
    const float* values = in.cell(corner + row * in.size);
    for (int at = 0; at < width * in.channels; ++at, weights += kGroup) {
      Group group;
      std::memcpy(&group, weights, sizeof group);
#pragma GCC unroll 6
      for (int cell = 0; cell < kStretch; ++cell) {
        sums[cell] += group * values[at + cell * in.channels];
      }
    }
  }
}

}  // namespace

Planes relu(Planes planes) {
  for (float& value : planes.values) {
    value = std::max(value, 0.0F);
  }
  return planes;
}

Planes operator+(Planes one, const Planes& other) {
  std::ranges::transform(one.values, other.values, one.values.begin(), std::plus());
  return one;
}

Tensor::Tensor(const Json& file, const std::string& name, int rank) {
  const Json& tensor = field(field(file, "tensors"), name);
  shape = ints_field(tensor, "shape");
  const Json& numbers = array_field(tensor, "values");
  double count = 1;
  for (const int extent : shape) {
    count *= extent >= 1 && extent <= kMaxExtent ? extent : 0;
  }
  const auto is_weight = [](const Json& each) {
    return each.is_number() && std::isfinite(each.get<float>());
  };
  if (std::ssize(shape) != rank || count == 0 || count != static_cast<double>(numbers.size()) ||
      !std::ranges::all_of(numbers, is_weight)) {
    throw FieldError(name, cat('"', name, "\" must have a shape of ", rank, " sizes from 1 to ",
                               kMaxExtent, ", and as many numbers as their product"));
  }
  values = numbers.get<std::vector<float>>();
}

Convolution::Convolution(const Json& file, const std::string& name, int inputs, int outputs)
    : inputs_(inputs) {
  const Tensor weight(file, name + ".weight", 4);
  biases_ = Tensor(file, name + ".bias", 1).values;
  outputs_ = outputs == 0 ? weight.shape[0] : outputs;
  width_ = weight.shape[2];
  if (weight.shape != std::vector{outputs_, inputs, width_, width_} || width_ % 2 == 0 ||
      std::ssize(biases_) != outputs_) {
    throw FieldError(
        name + ".weight",
        cat('"', name, ".weight\" must have the shape [", outputs_, ", ", inputs,
            ", k, k] with an odd k, and a bias for each of its ", outputs_, " outputs"));
  }
  const int taps = width_ * width_;
  biases_.resize((outputs_ + kGroup - 1) / kGroup * kGroup);
  weights_.resize(biases_.size() * taps * inputs);
  for (std::size_t at = 0; at < weight.values.size(); ++at) {
    const std::size_t output = at / taps / inputs;
    const std::size_t input = at / taps % inputs;
    weights_[((output / kGroup * taps + at % taps) * inputs + input) * kGroup + output % kGroup] =
        weight.values[at];
  }
}

Planes Convolution::operator()(const Planes& in) const {
  const Planes source = padded(in, width_ / 2);
  Planes out(in.size, outputs_);
  accelerated([&] {
    for (int first = 0; first < outputs_; first += kGroup) {
      const float* weights = &weights_[static_cast<std::size_t>(first) * width_ * width_ * inputs_];
      Group biases;
      std::memcpy(&biases, &biases_[first], sizeof biases);
      for (int row = 0; row < in.size; ++row) {
        for (int column = 0; column < in.size; column += kStretch) {
          std::array<Group, kStretch> sums{biases, biases, biases, biases, biases, biases};
          sum_stretch(source, row * source.size + column, width_, weights, sums);
          for (int cell = 0; cell < std::min(kStretch, in.size - column); ++cell) {
            std::memcpy(out.cell(row * in.size + column + cell) + first, &sums[cell],
                        std::min(kGroup, outputs_ - first) * sizeof(float));
          }
        }
      }
    }
  });
  return out;
}

DenseNetwork::DenseNetwork(const Json& file, int inputs)
    : mean_(Tensor(file, "mean", 1).values), deviation_(Tensor(file, "deviation", 1).values) {
  if (std::ssize(mean_) != inputs || std::ssize(deviation_) != inputs ||
      std::ranges::min(deviation_) <= 0) {
    throw FieldError("mean", cat(R"("mean" and "deviation" must have the shape [)", inputs,
                                 "], and each deviation must be positive"));
  }
  for (bool is_head = false; !is_head;) {
    std::string name = cat("layers.", layers_.size());
    is_head = !field(file, "tensors").contains(name + ".weight");
    name = is_head ? "head" : name;
    const Tensor weight(file, name + ".weight", 2);
    Layer layer{weight.values, Tensor(file, name + ".bias", 1).values};
    const int outputs = is_head ? 1 : weight.shape[0];
    if (weight.shape != std::vector{outputs, inputs} || std::ssize(layer.biases) != outputs) {
      throw FieldError(name + ".weight",
                       cat('"', name, ".weight\" must have the shape [", outputs, ", ", inputs,
                           "], and a bias for each of its ", outputs, " outputs"));
    }
    for (int at = 0; at < inputs * outputs; ++at) {
      layer.weights[at % inputs * outputs + at / inputs] = weight.values[at];
    }
    layers_.push_back(std::move(layer));
    inputs = outputs;
  }
}

float DenseNetwork::operator()(std::span<const float> inputs) const {
  std::vector<float> values(mean_.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = (inputs[i] - mean_[i]) / deviation_[i];
  }
  for (const Layer& layer : layers_) {
    std::vector<float> sums = layer.biases;
    for (std::size_t input = 0; input < values.size(); ++input) {
      if (const float value = values[input]; value > 0 || &layer == layers_.data()) {
        const float* weights = &layer.weights[input * sums.size()];
        for (std::size_t output = 0; output < sums.size(); ++output) {
          sums[output] += value * weights[output];
        }
      }
    }
    values = std::move(sums);
  }
  return values[0];
}

}  // namespace agon

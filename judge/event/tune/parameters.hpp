// Which of an agent's parameters are tuned, and how their values reach it.
#pragma once

#include "judge/event/tune/optimisers.hpp"
#include "judge/store/agent.hpp"

#include <agon/protocol/limits.hpp>

#include <string>
#include <vector>

namespace agon::judge::tune {

inline constexpr int kMaxParameters = 200;

struct Parameter {
  std::string name;
  double min = 0;
  double max = 0;
  double start = 0;
  bool whole = false;

  /// The value at a coordinate: a whole number, or one rounded to about 1/10,000 of the range.
  [[nodiscard]] double value_at(double coordinate) const;
};

using Parameters = std::vector<Parameter>;
using Values = std::vector<double>;

Point start_point(const Parameters& parameters);
Values values_at(const Parameters& parameters, const Point& point);

/// "a=1,b=2.5"
std::string values_text(const Parameters& parameters, const Values& values);

/// The numeric parameters that a prepared agent declares when it is run, in its sandbox, with
/// `--describe`; none if it does not answer so. Each starts at its default.
Parameters declared_parameters(const Agent& agent, const Limits& limits);

/// The parameters to tune. Each of `wanted` is NAME, or NAME=MIN:MAX[:START]. With none, they are
/// the declared real numbers that have no `given` value, or if there is none the whole ones. A
/// wanted one starts at its `given` value. Throws InputError.
/// A parameter that is not given starts at its value in `starts`, if it has one.
Parameters choose_parameters(const Parameters& declared, const std::vector<std::string>& wanted,
                             const Assignments& given, Assignments starts = {});

}  // namespace agon::judge::tune

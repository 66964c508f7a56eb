#include "judge/rating/mean.hpp"

#include <boost/math/distributions/students_t.hpp>

namespace agon::judge::stats {

double Mean::error() const {
  if (count_ < 2) {
    return kUnknown;
  }
  return quantile(boost::math::students_t(count_ - 1), 0.975) *
         std::sqrt(squares_ / (count_ - 1) / count_);
}

double Mean::chance_positive() const {
  if (count_ < 2 || squares_ == 0) {
    return count_ < 2 || mean_ == 0 ? 0.5 : static_cast<double>(mean_ > 0);
  }
  return cdf(boost::math::students_t(count_ - 1),
             mean_ / std::sqrt(squares_ / (count_ - 1) / count_));
}

}  // namespace agon::judge::stats

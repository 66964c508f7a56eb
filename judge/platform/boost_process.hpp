// Boost.Process, for posix/process.cpp and windows/process.cpp.
#pragma once

#include "judge/platform/asio.hpp"

// Boost.Process 1.81 forgets to include the first two.
// clang-format off
#include <boost/optional.hpp>
#include <boost/type_traits/decay.hpp>
#include <boost/process/v2/process.hpp>
// clang-format on

// Checks for programs that may use nothing but the installed SDK.
#pragma once

#include <cmath>
#include <iostream>
#include <source_location>

namespace released {

inline int failures = 0;

inline void expect(bool holds, std::source_location at = std::source_location::current()) {
  if (!holds) {
    std::cerr << at.file_name() << ':' << at.line() << ": this does not hold\n";
    ++failures;
  }
}

template <class Found, class Wanted>
void expect_equal(const Found& found, const Wanted& wanted,
                  std::source_location at = std::source_location::current()) {
  if (found != wanted) {
    std::cerr << "found " << found << " instead of " << wanted << '\n';
  }
  expect(found == wanted, at);
}

inline void expect_near(double found, double wanted, double margin,
                        std::source_location at = std::source_location::current()) {
  expect_equal(std::abs(found - wanted) <= margin ? wanted : found, wanted, at);
}

template <class Error, class Work>
void expect_throws(const Work& work, std::source_location at = std::source_location::current()) {
  try {
    work();
  } catch (const Error&) {
    return;
  }
  expect(false, at);
}

/// The program's exit status.
inline int outcome() { return failures == 0 ? 0 : 1; }

}  // namespace released

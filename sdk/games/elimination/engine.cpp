#include <agon/games/elimination/engine.hpp>
#include <agon/games/elimination/kernel/targets.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <cstdlib>

namespace agon::elimination {
namespace {

std::vector<const Engine*> detect_engines() {
  std::vector<const Engine*> found;
#ifdef __x86_64__
  __builtin_cpu_init();
  // Before Zen 3, AMD's pext and pdep take hundreds of cycles.
  const bool slow_bit_moves = __builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h");
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && !slow_bit_moves) {
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl")) {
      found.push_back(&kAvx512Engine);
    }
    found.push_back(&kAvx2Engine);
  }
#endif
  found.push_back(&kPortableEngine);
  return found;
}

const Engine& choose_engine() {
  const char* wanted = std::getenv("AGON_ENGINE");  // NOLINT(concurrency-mt-unsafe)
  std::vector<std::string> names;
  for (const Engine* engine : engines()) {
    if (wanted == nullptr || *wanted == '\0' || engine->name == wanted) {
      return *engine;
    }
    names.emplace_back(engine->name);
  }
  throw InputError(
      cat("AGON_ENGINE is ", excerpt(wanted), ", but this CPU runs only: ", join(names)));
}

}  // namespace

const std::vector<const Engine*>& engines() {
  static const std::vector<const Engine*> detected = detect_engines();
  return detected;
}

const Engine& default_engine() {
  static const Engine& chosen = choose_engine();
  return chosen;
}

}  // namespace agon::elimination

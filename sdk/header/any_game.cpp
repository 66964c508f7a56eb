#include <agon/header/any_game.hpp>
#include <agon/header/values.hpp>
#include <agon/protocol/text.hpp>
#include <agon/settings.hpp>

#include <nlohmann/json.hpp>

#include <cstdlib>
#include <fstream>

#ifndef _WIN32
#include <dlfcn.h>
// Before glibc 2.34 these need -ldl. Weak symbols spare that flag to agents of the built-in games.
#pragma weak dlopen
#pragma weak dlsym
#pragma weak dlerror
#endif

namespace agon {

Json AnyGame::action_json(const void* value) const {
  Json json;
  write_value(*action, value, json);
  return json;
}

AnyValue AnyGame::read_action(const Json& json) const {
  AnyValue value(*action);
  read_value(*action, json, value.get(), "the action");
  return value;
}

CheckedEnv::CheckedEnv(const AnyGame& game, const Json& setup, std::uint64_t seed) : game_(&game) {
  const char* failure = "";
  env_.reset(game.make_env(dump(setup).c_str(), seed, &failure));
  if (!env_) {
    throw InputError(failure);
  }
}

int CheckedEnv::existing(int seat) const {
  require_range("a seat", seat, 0, env_->seats() - 1);
  return seat;
}

void CheckedEnv::observe(int seat, void* observation) const {
  env_->observe(existing(seat), observation);
  env_->require_ok();
}

Json CheckedEnv::observation(int seat) const {
  AnyValue seen(*game_->observation);
  observe(seat, seen.get());
  Json json;
  write_value(*game_->observation, seen.get(), json);
  return json;
}

std::span<const std::byte> CheckedEnv::moves(int seat) const {
  return done() ? std::span<const std::byte>() : checked(env_->moves(existing(seat)));
}

AnyValue CheckedEnv::search(Search method, std::uint64_t seed, const SearchOptions& options) const {
  AnyValue action(*game_->action);
  env_->search(method, seed, options, action.get());
  return checked(std::move(action));
}

void CheckedEnv::reset(std::uint64_t seed) {
  env_->reset(seed);
  env_->require_ok();
}

void CheckedEnv::restore(const Json& seen, int seat, std::uint64_t seed) {
  AnyValue value(*game_->observation);
  read_observation(*game_->observation, seen, value.get());
  env_->restore(value.get(), existing(seat), seed);
  env_->require_ok();
}

void CheckedEnv::resample(int seat, std::uint64_t seed) {
  AnyValue seen(*game_->observation);
  observe(seat, seen.get());
  env_->restore(seen.get(), seat, seed);
  env_->require_ok();
}

const AnyGame& load_game([[maybe_unused]] const std::string& library) {
#ifdef _WIN32
  throw InputError("on Windows, only C++ agents have the environment of a header game");
#else
  if (const auto open = &::dlopen; open == nullptr) {
    throw InputError("link the program with -ldl, so that it can load the game");
  }
  void* const handle = ::dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* const function = handle == nullptr ? nullptr : ::dlsym(handle, "agon_game");
  if (function == nullptr) {
    throw InputError(cat("cannot load the game: ", ::dlerror()));  // NOLINT(concurrency-mt-unsafe)
  }
  const AnyGame& game = *reinterpret_cast<const AnyGame* (*)()>(function)();
  if (game.version != AnyGame::kVersion) {
    throw InputError("another version of Agon built this game. Use the SDK of that version");
  }
  return game;
#endif
}

std::string library_of_this_match() {
  const char* folder = std::getenv("AGON_GAME");  // NOLINT(concurrency-mt-unsafe)
  const std::string library = cat(folder == nullptr ? "" : folder, "/agon_game.so");
  return folder != nullptr && std::ifstream(library) ? library : "";
}

void detail::read_setup(const char* text, const Type& type, void* options, int& seats,
                        GameMap& map) {
  const Json setup = parse_json(text);
  read_options(type, field(setup, "options"), options,
               field_or(setup, "complete", bool_field, false));
  require_range("the number of seats", seats = int_field(setup, "seats"), 1, kMaxSeats);
  map = read_map(setup);
}

const char* detail::current_failure() {
  // A plain array, because MinGW runs a thread_local's destructor after freeing its memory.
  thread_local std::array<char, 4096> text{};
  std::string_view what = "the rules threw something that is no std::exception";
  try {
    throw;
  } catch (const std::exception& error) {
    what = error.what();
  } catch (...) {  // NOLINT(bugprone-empty-catch): `what` says so already
  }
  text.at(what.copy(text.data(), text.size() - 1)) = 0;
  return text.data();
}

}  // namespace agon

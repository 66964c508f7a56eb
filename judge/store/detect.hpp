// Working out how to build and run what a contestant handed in. It runs none of it.
#pragma once

#include "judge/store/languages.hpp"

namespace agon::judge {

/// Whether a folder is the top of an agent: it has an agent.toml, a source or a project file.
bool is_agent_top(const fs::path& folder, const Languages& languages);

/// How to build and run `files`, which is one file or the top of an agent. Throws an InputError
/// that tells the contestant what to change.
Recipe detect_recipe(const fs::path& files, const Languages& languages);

/// The recipe of a folder whose commands are known.
Recipe recipe_with(const fs::path& folder, Command run, Command build, const Languages& languages);

}  // namespace agon::judge

// Reading and writing a value of a header game, by the description of its type.
#pragma once

#include <agon/header/fields.hpp>
#include <agon/protocol/json.hpp>
#include <agon/random.hpp>

namespace agon {

/// Fills in `value`, which is zero or default-initialised. An object must have every field and no
/// other. Throws an InputError that names the field, starting from `name`.
void read_value(const Type& type, const Json& json, void* value, std::string_view name);
/// The same, without the list "legal" that the referee adds.
void read_observation(const Type& type, const Json& json, void* value);
/// Names may be in any case. With `is_complete`, every field must have a value; otherwise those of
/// hidden options stay as they are.
void read_options(const Type& type, const Json& json, void* value, bool is_complete);

void write_value(const Type& type, const void* value, Json& json);

/// The size of an array, or the `count` of a list, which a game may have set wrongly.
int items_in(const Type& type, const void* value);

/// The number in a flag, an integer or a natural.
std::int64_t load_integer(const Type& type, const void* value);
/// Returns false, and stores nothing, if the number does not fit.
bool store_integer(const Type& type, std::int64_t number, void* value);

/// Whether bytes from outside are a value of the type: each flag is 0 or 1, and each list fits.
bool is_valid(const Type& type, const void* value);

/// Copies one part of `from`, chosen at random, to `into`. A part is a field, or an item of an
/// array.
void copy_random_part(const Type& type, const void* from, void* into, Rng& rng);

}  // namespace agon

#include <agon/header/values.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <nlohmann/json.hpp>

#include <bit>
#include <cstring>
#include <span>

namespace agon {
namespace {

using Kind = Type::Kind;

static_assert(std::endian::native == std::endian::little);

const char* byte_at(const void* value, std::size_t offset) {
  return static_cast<const char*>(value) + offset;
}
char* byte_at(void* value, std::size_t offset) { return static_cast<char*>(value) + offset; }

std::span<const Type::Field> fields_of(const Type& type) {
  return {type.fields, static_cast<std::size_t>(type.count)};
}

/// Names the value that is being read, for errors. It is a field or an item of `whole`.
struct Where {
  std::string_view name;  ///< Empty for an item.
  const Where* whole = nullptr;
  int index = 0;

  [[nodiscard]] std::string text() const {
    if (whole == nullptr) {
      return std::string(name);
    }
    return whole->text() + (name.empty() ? cat('[', index, ']') : cat('.', name));
  }

  [[noreturn]] void refuse(const std::string& wanted, const Json& json) const {
    throw InputError(cat(text(), " must be ", wanted, ", not ", excerpt(dump(json), 60)));
  }
};

void read_any(const Type& type, const Json& json, void* value, const Where& where);

void read_integer(const Type& type, const Json& json, void* value, const Where& where) {
  const bool is_wide_natural = type.kind == Kind::natural && type.size == sizeof(std::uint64_t);
  if (json.is_number_unsigned() && is_wide_natural) {
    const auto number = json.get<std::uint64_t>();
    std::memcpy(value, &number, sizeof number);
    return;
  }
  // Some languages write every number with a point.
  const bool is_whole = json.is_number_integer()
                            ? !json.is_number_unsigned() || json.get<std::int64_t>() >= 0
                            : json.is_number() && std::abs(json.get<double>()) < 0x1p53 &&
                                  json.get<double>() == std::trunc(json.get<double>());
  if (!is_whole || !store_integer(type, json.get<std::int64_t>(), value)) {
    where.refuse(cat("a whole number", type.kind == Kind::natural ? " from 0" : "",
                     " that fits in ", 8 * type.size, " bits"),
                 json);
  }
}

void read_items(const Type& type, const Json& json, void* value, const Where& where) {
  const auto count = static_cast<int>(json.size());
  if (!json.is_array() || count > type.count || (type.kind == Kind::array && count < type.count)) {
    where.refuse(
        cat("an array of ", type.kind == Kind::list ? "at most " : "", type.count, " items"), json);
  }
  for (int index = 0; index < count; ++index) {
    read_any(*type.item, json[index], byte_at(value, index * type.item->size), {{}, &where, index});
  }
  if (type.kind == Kind::list) {
    std::memcpy(byte_at(value, type.count_offset), &count, sizeof count);
  }
}

/// `extra` is the name of a field that `json` may have beside those of the type.
void read_record(const Type& type, const Json& json, void* value, const Where& where,
                 std::string_view extra = {}) {
  const auto is_given = [&](const Type::Field& each) { return json.contains(each.name); };
  const bool has_extra = !extra.empty() && json.contains(extra) &&
                         std::ranges::count(fields_of(type), extra, &Type::Field::name) == 0;
  if (!json.is_object() || !std::ranges::all_of(fields_of(type), is_given) ||
      std::ssize(json) != type.count + int{has_extra}) {
    std::vector<std::string> names;
    for (const Type::Field& each : fields_of(type)) {
      names.emplace_back(each.name);
    }
    where.refuse("an object with the fields " + join(names), json);
  }
  for (const Type::Field& each : fields_of(type)) {
    read_any(*each.type, field(json, each.name), byte_at(value, each.offset), {each.name, &where});
  }
}

void read_any(const Type& type, const Json& json, void* value, const Where& where) {
  switch (type.kind) {
    case Kind::flag:
      if (!json.is_boolean()) {
        where.refuse("true or false", json);
      }
      *static_cast<bool*>(value) = json.get<bool>();
      return;
    case Kind::real:
      if (!json.is_number() ||
          (type.size == sizeof(float) && std::abs(json.get<double>()) > 3e38)) {
        where.refuse("a number", json);
      }
      if (type.size == sizeof(float)) {
        *static_cast<float*>(value) = json.get<float>();
      } else {
        *static_cast<double*>(value) = json.get<double>();
      }
      return;
    case Kind::text:
      if (!json.is_string()) {
        where.refuse("text", json);
      }
      *static_cast<std::string*>(value) = json.get<std::string>();
      return;
    case Kind::array:
    case Kind::list: read_items(type, json, value, where); return;
    case Kind::record: read_record(type, json, value, where); return;
    default: read_integer(type, json, value, where);
  }
}

}  // namespace

void read_value(const Type& type, const Json& json, void* value, std::string_view name) {
  read_any(type, json, value, {name});
}

void read_observation(const Type& type, const Json& json, void* value) {
  read_record(type, json, value, {"observation"}, "legal");
}

void read_options(const Type& type, const Json& json, void* value, bool is_complete) {
  std::map<std::string, const Json*> given;
  for (const auto& [name, option] : json.items()) {
    given[lower_case(name)] = &option;
  }
  for (const Type::Field& each : fields_of(type)) {
    if (const auto found = given.extract(lower_case(each.name))) {
      read_value(*each.type, *found.mapped(), byte_at(value, each.offset),
                 cat("the option ", each.name));
    } else if (is_complete) {
      throw InputError(
          cat("Options has the field ", each.name, ". Add it to [options] in game.toml"));
    }
  }
  if (is_complete && !given.empty()) {
    throw InputError(cat("game.toml has the option ", given.begin()->first,
                         ". Add it to the struct Options, and to its AGON_FIELDS"));
  }
}

void write_value(const Type& type, const void* value, Json& json) {
  switch (type.kind) {
    case Kind::flag: json = load_integer(type, value) != 0; return;
    case Kind::integer: json = load_integer(type, value); return;
    case Kind::natural: json = static_cast<std::uint64_t>(load_integer(type, value)); return;
    case Kind::real:
      json = type.size == sizeof(float) ? *static_cast<const float*>(value)
                                        : *static_cast<const double*>(value);
      return;
    case Kind::text: json = *static_cast<const std::string*>(value); return;
    case Kind::record:
      json = Json::object();
      for (const Type::Field& each : fields_of(type)) {
        write_value(*each.type, byte_at(value, each.offset), json[each.name]);
      }
      return;
    default:
      json = Json::array_t(std::clamp(items_in(type, value), 0, type.count));
      for (std::size_t index = 0; index < json.size(); ++index) {
        write_value(*type.item, byte_at(value, index * type.item->size), json[index]);
      }
  }
}

int items_in(const Type& type, const void* value) {
  int count = type.count;
  if (type.kind == Kind::list) {
    std::memcpy(&count, byte_at(value, type.count_offset), sizeof count);
  }
  return count;
}

std::int64_t load_integer(const Type& type, const void* value) {
  std::int64_t number = 0;
  std::memcpy(&number, value, type.size);
  const std::size_t unused = 64 - 8 * type.size;
  return type.kind == Kind::integer ? number << unused >> unused : number;
}

bool store_integer(const Type& type, std::int64_t number, void* value) {
  if (load_integer(type, &number) != number || (number < 0 && type.kind != Kind::integer) ||
      (number > 1 && type.kind == Kind::flag)) {
    return false;
  }
  std::memcpy(value, &number, type.size);
  return true;
}

bool is_valid(const Type& type, const void* value) {
  if (type.kind == Kind::record) {
    return std::ranges::all_of(fields_of(type), [&](const Type::Field& each) {
      return is_valid(*each.type, byte_at(value, each.offset));
    });
  }
  if (type.item == nullptr) {
    return type.kind != Kind::flag || load_integer(type, value) <= 1;
  }
  const int count = items_in(type, value);
  const bool has_plain_items = type.item->kind == Kind::integer || type.item->kind == Kind::natural;
  bool fits = count >= 0 && count <= type.count;
  for (int index = 0; fits && !has_plain_items && index < type.count; ++index) {
    fits = is_valid(*type.item, byte_at(value, index * type.item->size));
  }
  return fits;
}

void copy_random_part(const Type& type, const void* from, void* into, Rng& rng) {
  const Type* part = &type;
  std::size_t offset = 0;
  if (part->kind == Kind::record && part->count > 0) {
    const Type::Field& chosen = part->fields[rng.below(part->count)];
    offset = chosen.offset;
    part = chosen.type;
  }
  if (part->item != nullptr) {
    const int shared =
        std::min(items_in(*part, byte_at(from, offset)), items_in(*part, byte_at(into, offset)));
    if (shared > 0) {
      offset += rng.below(shared) * part->item->size;
      part = part->item;
    }
  }
  std::memcpy(byte_at(into, offset), byte_at(from, offset), part->size);
}

}  // namespace agon

#include "header_values.hpp"

#include <agon/header/values.hpp>

#include <nlohmann/json.hpp>

#include <nanobind/stl/string.h>

namespace agon::python {
namespace {

using Kind = Type::Kind;

nb::str name_of(const Type::Field& field) { return nb::str(field.name.data(), field.name.size()); }

/// The quick way, for ints, lists and dicts that are right. Returns false for anything else.
bool read_plain(const Type& type, nb::handle given, char* value) {
  if (type.kind == Kind::integer || type.kind == Kind::natural) {
    std::int64_t number = 0;
    return PyLong_CheckExact(given.ptr()) && nb::try_cast(given, number, false) &&
           store_integer(type, number, value);
  }
  if (type.kind == Kind::array) {
    bool fits = PyList_CheckExact(given.ptr()) && PyList_Size(given.ptr()) == type.count;
    for (int index = 0; fits && index < type.count; ++index) {
      fits = read_plain(*type.item, PyList_GetItem(given.ptr(), index),
                        value + index * type.item->size);
    }
    return fits;
  }
  bool fits = type.kind == Kind::record && PyDict_CheckExact(given.ptr()) &&
              PyDict_Size(given.ptr()) == type.count;
  for (int index = 0; fits && index < type.count; ++index) {
    const Type::Field& field = type.fields[index];
    PyObject* const part = PyDict_GetItem(given.ptr(), name_of(field).ptr());
    fits = part != nullptr && read_plain(*field.type, part, value + field.offset);
  }
  return fits;
}

}  // namespace

nb::object to_python(const Type& type, const void* value) {
  const auto* bytes = static_cast<const char*>(value);
  if (type.kind == Kind::record) {
    nb::dict fields;
    for (const Type::Field& field : std::span(type.fields, type.count)) {
      fields[name_of(field)] = to_python(*field.type, bytes + field.offset);
    }
    return fields;
  }
  if (type.item != nullptr) {
    const int count = std::min(items_in(type, value), type.count);
    nb::list items;
    for (int index = 0; index < count; ++index) {
      items.append(to_python(*type.item, bytes + index * type.item->size));
    }
    return items;
  }
  if (type.kind == Kind::real) {
    return nb::float_(type.size == sizeof(float) ? *static_cast<const float*>(value)
                                                 : *static_cast<const double*>(value));
  }
  const std::int64_t number = load_integer(type, value);
  if (type.kind == Kind::flag) {
    return nb::bool_(number != 0);
  }
  return type.kind == Kind::integer ? nb::int_(number)
                                    : nb::int_(static_cast<std::uint64_t>(number));
}

AnyValue action_from(const AnyGame& game, nb::handle given) {
  if (AnyValue value(*game.action);
      read_plain(*game.action, given, static_cast<char*>(value.get()))) {
    return value;
  }
  const nb::object text = nb::module_::import_("agon.header").attr("_action_json")(given);
  return game.read_action(parse_json(nb::cast<std::string>(text)));
}

nb::object layout_of(const Type& type) {
  nb::list names;
  nb::list formats;
  nb::list offsets;
  const auto add = [&](const nb::object& name, const nb::object& format, std::size_t offset) {
    names.append(name);
    formats.append(format);
    offsets.append(offset);
  };
  switch (type.kind) {
    case Kind::flag: return nb::str("?");
    case Kind::array: return nb::make_tuple(layout_of(*type.item), type.count);
    case Kind::list:
      add(nb::str("items"), nb::make_tuple(layout_of(*type.item), type.count), 0);
      add(nb::str("count"), nb::str("i4"), type.count_offset);
      break;
    case Kind::record:
      for (const Type::Field& field : std::span(type.fields, type.count)) {
        add(name_of(field), layout_of(*field.type), field.offset);
      }
      break;
    default:
      const char whole = type.kind == Kind::integer ? 'i' : 'u';
      return nb::cast(cat(type.kind == Kind::real ? 'f' : whole, type.size));
  }
  nb::dict record;
  record["names"] = names;
  record["formats"] = formats;
  record["offsets"] = offsets;
  record["itemsize"] = type.size;
  return record;
}

}  // namespace agon::python

#include "judge/contest/rulings.hpp"
#include "judge/contest/server.hpp"

#include <fmt/ranges.h>

namespace agon::judge::contest {
namespace {

void record_and_reply(const Call& call, const std::string& text,
                      const OrderedJson& answer = OrderedJson::object()) {
  call.record(text, text_in(call.body(), "why"));
  call.send_json(answer);
}

/// The path is events/NAME/PAGE, or finals/PAGE.
void show_event(const Call& call) {
  const std::vector<std::string_view> parts = split(call.request.path, '/');
  const std::size_t depth = parts[0] == kFinals ? 1 : 2;
  const auto event =
      find_event(call.database, "name = ?", {web::percent_decoded(parts[depth - 1])});
  if (!event || (!call.actor.is_organiser && !event->is_revealed) ||
      !event->has_begun(call.ladder())) {
    throw Refusal(404, "There is no such event, or it has not been revealed.");
  }
  if (parts.size() == depth) {
    call.reply(web::HttpResponse::redirect(fmt::format("./{}/", parts.back())));
    return;
  }
  call.server.site_of(*event, depth == 1 ? "../" : "../../")
      ->answer(fmt::to_string(fmt::join(parts | std::views::drop(depth), "/")), call.request,
               call.reply, call.actor.is_organiser);
}

void create(const Call& call) {
  const Event event =
      event_numbered(call.database, add_event(call.ladder(), call.database, call.body()));
  record_and_reply(call, "Made the event " + event.name, {{"id", event.id}, {"name", event.name}});
}

/// Goes on with an event that has failed or was cancelled.
void resume_event(Database& database, const Event& event) {
  set_state(database, event, event.edition > 0 ? "playing" : "scheduled");
}

void cancel_event(Database& database, const Event& event) {
  set_state(database, event, "cancelled");
}

/// Makes the event "finals" with the versions at the deadline, or goes on with it.
void start_finals(const Call& call) {
  require_event_keys(call.body());
  Json body = without_nulls(call.body());
  if (const auto old = find_event(call.database, "name = ?", {kFinals})) {
    if (std::ranges::any_of(body.items(), [&](const auto& each) {
          return old->settings.value(each.key(), Json()) != each.value();
        })) {
      throw Refusal(409, "The finals exist already, with other settings. Make another event.");
    }
    resume_event(call.database, *old);
  } else if (read_settings(call.database).is_frozen()) {
    body.update({{"name", kFinals}, {"freeze", "deadline"}});
    add_event(call.ladder(), call.database, body);
  } else {
    throw Refusal(409,
                  "The finals need frozen versions. Set a deadline, and wait until it has passed.");
  }
  record_and_reply(call, "Started the finals");
}

template <void (*Change)(Database&, const Event&)>
void change(const Call& call) {
  const Event event = event_numbered(call.database, call.number);
  Change(call.database, event);
  const std::map<std::string_view, const char*> verbs{
      {"cancel", "Cancelled"}, {"resume", "Resumed"}, {"again", "Restarted"}};
  record_and_reply(call, fmt::format("{} the event {}",
                                     verbs.at(split(call.request.path, '/').back()), event.name));
}

void reveal(const Call& call) {
  const Event event = event_numbered(call.database, call.number);
  const bool is_revealed = field_or(call.body(), "revealed", bool_field, true);
  if (event.name == kFinals) {
    change_settings(call.database, {{"finals_revealed", is_revealed}});
  }
  call.database.run("UPDATE events SET is_revealed = ? WHERE id = ?", {is_revealed, event.id});
  record_and_reply(call, (is_revealed ? "Revealed the event " : "Hid the event ") + event.name);
}

void amend(const Call& call) {
  using tournament::Amendment;
  const Event event = event_numbered(call.database, call.number);
  const Json body = without_nulls(call.body());
  tournament::AmendRequest request{
      .kind = tournament::parse_amendment_kind(string_field(body, "kind")),
      .why = checked_reason(text_in(body, "why"))};
  if (request.kind == Amendment::Kind::replace) {
    throw InputError("An event plays the versions of its freeze, so none can be replaced.");
  }
  if (request.kind == Amendment::Kind::void_match ||
      (request.kind == Amendment::Kind::rejudge && body.contains("match"))) {
    request.match = string_field(body, "match");
  } else if (request.kind != Amendment::Kind::rejudge || body.contains("team")) {
    request.agent = find_team(call.database, string_field(body, "team"));
  }
  if (!amend_event(call.ladder(), call.database, event, request)) {
    throw Refusal(409, "The event has not begun, or has no such entrant to which this applies.");
  }
  record_and_reply(call,
                   fmt::format("Amended the event {}: {} {}", event.name, to_string(request.kind),
                               request.match.value_or(request.agent.value_or("all matches"))));
}

}  // namespace

std::vector<Route> event_routes() {
  using enum Route::Access;
  using enum Route::Kind;
  return {{"GET events/*", anyone, show_event},
          {"GET finals/*", anyone, show_event},
          {"POST api/organiser/events", organiser, create, nullptr, game},
          {"POST api/organiser/finals", organiser, start_finals, nullptr, game},
          {"POST api/organiser/events/#/cancel", organiser, change<cancel_event>, "why"},
          {"POST api/organiser/events/#/resume", organiser, change<resume_event>, "why"},
          {"POST api/organiser/events/#/again", organiser, change<play_event_again>, "why"},
          {"POST api/organiser/events/#/reveal", organiser, reveal, "revealed why"},
          {"POST api/organiser/events/#/amend", organiser, amend, "kind team match why", slow}};
}

}  // namespace agon::judge::contest

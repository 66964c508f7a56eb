#include <agon/agent/controller.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/messages.hpp>
#include <agon/protocol/ordered_json.hpp>
#include <agon/protocol/text.hpp>

#include <unistd.h>

#include <cstdio>
#include <iostream>
#include <iterator>

namespace agon {

Controller::Controller(int argc, char** argv, std::string summary)
    : program_(argc > 0 ? argv[0] : "agent"), summary_(std::move(summary)) {
  // By lines, so that what was printed before a crash is not lost in a buffer.
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  try {
    read_arguments({argv + std::min(argc, 1), argv + argc});
  } catch (const InputError& error) {
    error_ = error.what();
  }
}

void Controller::read_arguments(const std::vector<std::string>& arguments) {
  const std::map<std::string, std::string*> valued{
      {"--connect", &address_}, {"--token", &token_}, {"--protocol", &protocol_}};
  std::vector<std::string> words;
  for (auto word = arguments.begin(); word != arguments.end(); ++word) {
    const std::string name = word->substr(0, word->find('='));
    if (valued.contains(name)) {
      if (name == *word && std::next(word) == arguments.end()) {
        throw InputError(name + " needs a value");
      }
      *valued.at(name) = name == *word ? *++word : word->substr(name.size() + 1);
    } else if (name == "--describe") {
      describe_ = true;
    } else if (name == "--help" || name == "-h") {
      help_ = true;
    } else if (name != *word && !name.starts_with('-')) {
      words.push_back(*word);
    }  // Any other argument is the program's own.
  }
  given_ = parse_assignments(words);
  if (address_.empty() != token_.empty()) {
    throw InputError("--connect and --token go together; the judge prints both");
  }
  protocol_ = lower_case(protocol_);
}

Json Controller::declare(const Setting& setting) {
  settings_.push_back(setting);
  try {
    const auto found = given_.find(setting.name);
    return setting.parse(found == given_.end() ? setting.fallback : found->second);
  } catch (const InputError&) {
    return setting.parse(setting.fallback);  // play() meets the error again, and reports it.
  }
}

int Controller::integer(const std::string& name, int fallback, int min, int max,
                        const std::string& help) {
  return declare(Setting::integer(name, fallback, min, max, help)).get<int>();
}

double Controller::real(const std::string& name, double fallback, double min, double max,
                        const std::string& help) {
  return declare(Setting::real(name, fallback, min, max, help)).get<double>();
}

bool Controller::flag(const std::string& name, bool fallback, const std::string& help) {
  return declare(Setting::flag(name, fallback, help)).get<bool>();
}

std::string Controller::choice(const std::string& name, const std::vector<std::string>& choices,
                               const std::string& help) {
  return declare(Setting::choice(name, choices, help)).get<std::string>();
}

void Controller::file(const std::string& help, const std::function<void(const std::string&)>& load,
                      bool required) {
  const auto path = declare({"file", Setting::Kind::file, "", help}).get<std::string>();
  try {
    if (!path.empty()) {
      load(path);
    } else if (required) {
      missing_parameter_ = "give the parameter file=PATH: " + help;
    }
  } catch (const std::exception& error) {
    error_ = error.what();
  }
}

std::string Controller::usage(const std::string& game) const {
  std::string text =
      cat("An Agon agent", game.empty() ? "" : " for ", game, ". ", summary_, "\n\n",
          "Let the judge start it:  agon match ", game.empty() ? "GAME" : game, ' ', program_,
          " ...\n", "Or take a tcp seat:      ", program_, " --connect HOST:PORT --token T\n");
  for (const Setting& setting : settings_) {
    text += cat("\n  ", setting.name, '=', setting.fallback, "  ", setting.help, " (",
                setting.allowed(), ")\n");
  }
  return text;
}

int Controller::play(Player& player, SpeakSaiblo speak_saiblo) {
  try {
    if (help_) {
      return connection_.write(usage(player.game())) ? 0 : kExitHostFailed;
    }
    resolve(settings_, given_, "parameter");
    if (!error_.empty()) {
      throw InputError(error_);
    }
    if (!protocol_.empty() && protocol_ != "json" && protocol_ != "saiblo") {
      throw InputError(unknown_choice_message("protocol", protocol_, {"json", "saiblo"}));
    }
    if (describe_) {
      OrderedJson json{{"game", player.game()}, {"summary", summary_}};
      if (!missing_parameter_.empty()) {
        json["lacking"] = missing_parameter_;
      }
      json["parameters"] = json_list(
          settings_, [](const Setting& each) { return OrderedJson::parse(each.describe()); });
      return connection_.write(json_line(json)) ? 0 : kExitHostFailed;
    }
    if (!missing_parameter_.empty()) {
      throw InputError(missing_parameter_);
    }
    if (!address_.empty()) {
      connection_.connect(address_);
    } else if (::isatty(STDIN_FILENO) != 0) {
      std::cerr << usage(player.game()) << "\nWaiting for the judge's lines on standard input.\n";
    }
    play_matches(player, speak_saiblo);
    return 0;
  } catch (const InputError& error) {
    std::cerr << error.what() << '\n';
    return kExitBadInput;
  }
}

void Controller::play_matches(Player& player, SpeakSaiblo speak_saiblo) {
  const bool open = token_.empty() || connection_.write(token_line(token_));
  const auto first = open ? connection_.read_line() : std::nullopt;
  if (first && (protocol_.empty() ? is_saiblo_greeting(*first) : protocol_ == "saiblo")) {
    speak_saiblo(player, connection_, *first);
  } else {
    speak_json(player, first);
  }
}

void Controller::speak_json(Player& player, std::optional<std::string_view> line) {
  std::optional<Seating> seating;
  for (bool open = true; line; line = open ? connection_.read_line() : std::nullopt) {
    const auto received = Deadline::Clock::now();
    if (trim(*line).empty()) {
      continue;
    }
    Json json = parse_json(*line);
    const std::string type = string_field(json, "type");
    if (type == "start") {
      const StartMessage start = read_start(json);
      if (!player.game().empty() && start.game != player.game()) {
        throw InputError(cat("this agent plays ", player.game(), ", not ", printable(start.game)));
      }
      seating = {start.seat, start.seats, start.limits, start.agent_seed,
                 start.game, start.clock, start.map};

      player.start(*seating, start.options);
      open = connection_.write(start.keep_alive && may_keep_alive_ ? kKeepAliveLine : kReadyLine);
    } else if (type == "turn" && seating) {
      const TurnMessage message = read_turn(std::move(json));
      Turn turn = Turn::begin(*seating, message.turn, message.time_ms, message.bank_ms, received);
      Reply reply{.turn = message.turn};
      player.move(message.observation, turn, reply.action);
      reply.note = std::move(turn.note);
      reply.numbers = std::move(turn.numbers);
      std::cout.flush();
      std::fflush(stdout);
      open = connection_.write(to_line(reply));
    } else if (type == "end" && says_keep_alive(json)) {
      open = connection_.write(kKeepAliveLine);
    } else if (type == "end") {
      return;
    }
  }
  if (!seating && !token_.empty()) {
    throw InputError("the judge closed the connection before the match began. Is the token right?");
  }
}

}  // namespace agon

// A seat for a child process, over its standard streams.
#pragma once

#include "judge/seat/seat.hpp"

#include <optional>

namespace agon {

class ProcessSeat final : public Seat {
 public:
  struct Options {
    int memory_mb = 0;
    bool pause = true;  ///< Stop the agent outside its turns.
  };

  ProcessSeat(EventLoop& loop, const Launch& launch, Options options);

  bool arrived() override;
  void begin_turn(std::string_view bytes) override;
  Usage usage() override { return meter_->read(/*last=*/false); }
  Usage end_turn() override;
  bool flush() override { return !input_ || input_->flush(); }
  std::string_view read(bool insist) override { return output_->read(insist); }
  std::string_view read_errors(bool insist) override { return errors_->read(insist); }
  bool hung_up() override;
  std::string describe_hang_up() override;
  bool close() override;

  /// Whether it has taken all that was sent from its input.
  bool has_read_all();

  /// The wait status, once it has exited.
  [[nodiscard]] std::optional<int> exit_status() const { return supervisor_->exit_status(); }

 private:
  Options options_;
  std::int64_t kills_at_start_ = out_of_memory_kills();
  std::optional<Stream> input_;
  std::optional<Stream> output_;
  std::optional<Stream> errors_;
  std::optional<Supervisor> supervisor_;
  std::optional<Meter> meter_;
  bool started_ = false;
};

}  // namespace agon

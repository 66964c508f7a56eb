// Plays the action to which model.onnx gives the highest logit. The model takes a batch of boards
// as floats, and gives one logit for each numbered action.
#include <agon/blackjack.hpp>
#include <agon/games/arrays.hpp>

#include <onnxruntime_cxx_api.h>

#include <algorithm>
#include <span>

using Env = agon::BlackjackEnv;  // For another game, change this and the first include.
using Arrays = agon::ArrayForm<Env::Game>;

int main(int argc, char** argv) {
  agon::Controller controller(argc, argv, "Plays by model.onnx");
  const Ort::Env runtime;
  Ort::SessionOptions options;
  options.SetIntraOpNumThreads(1);  // The judge charges the CPU time of all threads.
  Ort::Session session(runtime, "model.onnx", options);
  const std::string input = session.GetInputNames().at(0);
  const std::string output = session.GetOutputNames().at(0);
  const auto memory = Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault);

  return controller.run([&](const Env& env) {
    const std::vector<std::uint8_t> cells = agon::board_array(env.game(), env.state());
    std::vector<float> board(cells.begin(), cells.end());
    std::vector<std::int64_t> shape{1};
    std::ranges::copy(Arrays::shape(env.game()), std::back_inserter(shape));
    const Ort::Value boards =
        Ort::Value::CreateTensor(memory, board.data(), board.size(), shape.data(), shape.size());
    const std::array names{input.c_str(), output.c_str()};
    const auto answers = session.Run(Ort::RunOptions(), names.data(), &boards, 1, &names[1], 1);
    const std::span logits(answers[0].GetTensorData<float>(),
                           answers[0].GetTensorTypeAndShapeInfo().GetElementCount());
    return Arrays::action(static_cast<int>(std::ranges::max_element(logits) - logits.begin()));
  });
}

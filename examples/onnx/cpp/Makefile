# Unpack a Linux release of ONNX Runtime into onnxruntime/, so that it has include/ and lib/.
bot: main.cpp
	$(CXX) -std=c++20 -O2 -isystem onnxruntime/include main.cpp -o bot \
	  -lagon -Lonnxruntime/lib -lonnxruntime -Wl,-rpath,'$$ORIGIN/onnxruntime/lib'

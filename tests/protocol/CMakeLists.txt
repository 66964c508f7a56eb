agon_unit_test(protocol lines_test.cpp json_test.cpp text_test.cpp)

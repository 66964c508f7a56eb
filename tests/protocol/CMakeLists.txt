agon_unit_test(protocol lines_test.cpp plain_json_test.cpp text_test.cpp)

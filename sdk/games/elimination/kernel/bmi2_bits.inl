// Gravity in one instruction a column.

inline Word squeeze(Word word, Word holes) { return _pext_u64(word, ~holes); }
inline Word spread(Word word, Word holes) { return _pdep_u64(word, ~holes); }

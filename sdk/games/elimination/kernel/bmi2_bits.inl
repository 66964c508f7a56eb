// Gravity in one instruction a column.

inline Word squeeze(Word word, Word holes) { return _pext_u64(word, ~holes); }
inline Word nth_bit(Word word, int n) { return _pdep_u64(Word{1} << n, word); }

/* The built-in games and header games, for programs in C, and in any language that can call C.
 *
 * Link with -lagon -lstdc++ -lm -pthread. Positions and actions are JSON text, as in the protocol.
 * An environment belongs to one thread at a time; its copies are independent of it.
 */
#ifndef AGON_H
#define AGON_H

#include <stdint.h> /* NOLINT(modernize-deprecated-headers) */

#ifdef __cplusplus
extern "C" {
#endif

typedef struct agon_env agon_env; /* NOLINT(modernize-use-using,readability-identifier-naming) */

/* Makes an environment for the position of a turn. Pass the judge's `start` and `turn` lines
 * unchanged. Hidden information, such as cards, is drawn at random from `seed`. Returns NULL on an
 * error. */
agon_env* agon_env_from_turn(const char* start_line, const char* turn_line, uint64_t seed);
/* A copy takes well under a microsecond, and has the same list of moves. */
agon_env* agon_env_copy(const agon_env* env);
void agon_env_free(agon_env* env);

/* The number of moves worth trying, which are those of moves() in the C++ SDK. There is at least
 * one until the game is over. Moves are numbered from 0, and the numbers are valid until the next
 * step. */
int agon_env_move_count(agon_env* env);
/* Move number `index`, as the `action` of a reply. Returns NULL if there is no such move. */
const char* agon_env_move(agon_env* env, int index);

/* These two play a move for the seat to move, and store its reward unless `reward` is NULL. They
 * return 0 on success. On an error they return -1 and leave the environment unchanged. */
int agon_env_step_move(agon_env* env, int index, double* reward);
int agon_env_step(agon_env* env, const char* action, double* reward);

double agon_env_score(const agon_env* env, int seat);
int agon_env_to_move(const agon_env* env);
int agon_env_done(const agon_env* env);
/* The observation of the seat to move, as JSON text. */
const char* agon_env_observation(agon_env* env);

/* Why this thread's last call failed. */
const char* agon_last_error(void); /* NOLINT(modernize-redundant-void-arg) */

/* A string that a function returns is valid until the next call with the same environment. */

#ifdef __cplusplus
}
#endif

#endif

/* The built-in games for programs in C, and in any language that can call C.
 *
 * Link with -lagon -lstdc++ -lm. Positions and actions are JSON text, as in the protocol. An
 * environment belongs to one thread at a time; its copies are independent of it.
 */
#ifndef AGON_H
#define AGON_H

#include <stdint.h> /* NOLINT(modernize-deprecated-headers) */

#ifdef __cplusplus
extern "C" {
#endif

typedef struct agon_env agon_env; /* NOLINT(modernize-use-using,readability-identifier-naming) */

/* The position of a turn. Give the judge's `start` line and its `turn` line as they came. What the
 * observation hides, such as cards, is drawn from `seed`. Returns NULL on an error. */
agon_env* agon_env_from_turn(const char* start_line, const char* turn_line, uint64_t seed);
/* A copy takes well under a microsecond, and has the same list of moves. */
agon_env* agon_env_copy(const agon_env* env);
void agon_env_free(agon_env* env);

/* The moves worth trying, as the C++ SDK's moves() lists them. There is at least one until the game
 * is over. They are numbered from 0, and the numbers hold until the next step. */
int agon_env_move_count(agon_env* env);
/* A move as the `action` of a reply. Returns NULL if there is no such move. */
const char* agon_env_move(agon_env* env, int index);

/* These two play for the seat to move, and store its reward unless `reward` is NULL. They return 0,
 * or -1 on an error. Then nothing has changed. */
int agon_env_step_move(agon_env* env, int index, double* reward);
int agon_env_step(agon_env* env, const char* action, double* reward);

double agon_env_score(const agon_env* env, int seat);
int agon_env_to_move(const agon_env* env);
int agon_env_done(const agon_env* env);
/* What the seat to move is told. */
const char* agon_env_observation(agon_env* env);

/* Why this thread's last call failed. */
const char* agon_last_error(void); /* NOLINT(modernize-redundant-void-arg) */

/* A text that a function returns lasts until the next call with that environment. */

#ifdef __cplusplus
}
#endif

#endif

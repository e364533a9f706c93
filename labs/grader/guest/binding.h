/* SPDX-License-Identifier: GPL-2.0 */
/* For the labs on hardware: giving a device to the student's driver, and taking it away. */
#ifndef BINDING_H
#define BINDING_H

#include "explore.h"

/* The first path that fits a @pattern of the shell, or "". It lasts until the next call. */
const char *find_path(const char *pattern);

/* @device is its name on its bus. These return 0, or minus the errno. */
long long bind_device(const char *device);
long long unbind_device(const char *device);
bool is_bound(const char *device);

/* Note what the module holds now. Later, what it holds beyond that, or NULL. */
void note_what_is_held(void);
const char *more_is_held(void);

/* The edu card's name on the bus. It is learned while the driver is bound to it. */
const char *card(void);
const char *card_is_claimed(void);
/* The set_up() and observe() of a scene in which the card is probed. */
void card_unbound(int variant, const struct party *pair[2]);
const char *held_of_the_card(void);

#endif /* BINDING_H */

// SPDX-License-Identifier: GPL-2.0

/* It runs in a softirq, which nothing that takes game_lock can interrupt. */
static void make_move(struct timer_list *unused)
{
	struct hanoi_step step;

	spin_lock(&game_lock);
	if (game->moves < hanoi_tower_moves(game->disks)) {
		step = hanoi_rhoads(++game->moves);
		game->peg[step.disk] = step.to;
		wind_up();
	}
	spin_unlock(&game_lock);
}

static void restart(unsigned int disks)
{
	spin_lock_bh(&game_lock);
	*game = (struct game) { .disks = disks };
	wind_up();
	spin_unlock_bh(&game_lock);
}

/* The copy to the user may sleep, so the picture's lock must be a mutex. */
static ssize_t game_read(struct file *file, char __user *buffer, size_t size, loff_t *position)
{
	struct game shown;
	ssize_t ret;

	spin_lock_bh(&game_lock);
	shown = *game;
	spin_unlock_bh(&game_lock);

	if (mutex_lock_interruptible(&picture_lock))
		return -ERESTARTSYS;
	ret = simple_read_from_buffer(buffer, size, position, picture, draw(&shown));
	mutex_unlock(&picture_lock);
	return ret;
}

static int game_open(struct inode *inode, struct file *file)
{
	return atomic_add_unless(&viewers, 1, SEATS) ? 0 : -EBUSY;
}

static int game_release(struct inode *inode, struct file *file)
{
	atomic_dec(&viewers);
	return 0;
}

"""Short commands such as `rollbook roll lifstan travel`, made from the commands' declarations."""

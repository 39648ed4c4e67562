"""The encoder judges that the change made a sentence or an entry false, where no exact rule can prove it.

It is asked only about claims that the change bears on, and its confidence is a calibrated chance. It is wrong more
often than the exact rules are, and `--no-model` turns it off.

With no older version, it reports only a summary that shares no word with its function and almost surely describes
another.

For example, in `users.js`:

```diff
 /** Lists the users of the team. */
-function listUsers(team) { return users.filter((user) => user.team === team); }
+function listUsers() { return users; }
```
"""

# The logic is in `model.judge`.

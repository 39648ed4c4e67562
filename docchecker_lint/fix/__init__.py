"""From objections to a repaired doc comment, and from there to the file. Imported only once there is a finding."""

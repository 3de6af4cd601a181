"""What `askway train` can train."""

COURSES = {
    "duet": "askway.training.navigation:DuetCourse",
    "hamt": "askway.training.navigation:HamtCourse",
    "mic": "askway.training.navigation:MicCourse",
}

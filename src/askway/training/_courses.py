"""What `askway train` can train."""

COURSES = {
    "duet": "askway.training.navigation:DuetCourse",
    "hamt": "askway.training.navigation:HamtCourse",
    "etpnav": "askway.training.continuous:EtpNavCourse",
    "bevbert": "askway.training.continuous:BevBertCourse",
    "ask": "askway.training.navigation:AskCourse",
    "mic": "askway.training.navigation:MicCourse",
    "scn": "askway.training.dialog:ScnCourse",
    "gcn": "askway.training.dialog:GcnCourse",
    "speaker": "askway.training.dialog:SpeakerCourse",
}

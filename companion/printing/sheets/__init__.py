"""What each printed item says and shows. Every function here returns sheets, one to a page."""

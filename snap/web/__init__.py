"""What every page needs: links, guards, cookies, errors and base forms."""

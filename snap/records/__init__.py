"""Records: standings, the month, the podium, the chart and praise."""

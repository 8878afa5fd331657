"""Pictures that several screens show: sea views, sprites, diagrams and a voyage's history."""

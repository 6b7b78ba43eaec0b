"""The Streamlit app. `visitor`, `album` and `feed` hold the state and know nothing of Streamlit."""
